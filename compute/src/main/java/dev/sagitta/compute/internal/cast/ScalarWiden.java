package dev.sagitta.compute.internal.cast;

import dev.sagitta.compute.internal.elementwise.BinaryLoop;
import dev.sagitta.core.internal.data.Bitmap;
import dev.sagitta.core.internal.data.Floats;
import dev.sagitta.core.internal.loop.Lane;
import dev.sagitta.core.internal.loop.Shape;
import dev.sagitta.core.internal.memory.Buffer;
import java.lang.invoke.MethodHandles;

final class ScalarWiden implements WidenLoop {
    private static final Spec SPEC = Shape.constants(MethodHandles.lookup(), Spec.class);
    private static final Lane FROM = SPEC.from();
    private static final Lane TO = SPEC.to();
    private static final boolean CAN_FAIL = SPEC.canFail();
    private static final double TWO_TO_THE_63 = 0x1p63;

    @Override
    public long run(Buffer values, Buffer out, Bitmap valid, long from, long to) {
        for (long row = from; row < to; row++) {
            long value = FROM.read(values, row);
            long converted = TO.isFloat() ? Floats.toBits(toDouble(value), TO.width()) : value * SPEC.factor();
            if (CAN_FAIL && !isExact(value, converted) && valid.get(row)) {
                return row;
            }
            out.set(row, TO.width(), converted);
        }
        return BinaryLoop.DONE;
    }

    private static double toDouble(long value) {
        if (FROM.isFloat()) {
            return Floats.fromBits(value, FROM.width());
        }
        return FROM.isUnsigned() && value < 0 ? (double) (value >>> 1) * 2 : (double) value;
    }

    private static boolean isExact(long value, long converted) {
        if (!TO.isFloat()) {
            return FROM.isUnsigned()
                    ? value >= 0
                    : Math.multiplyHigh(value, SPEC.factor()) == converted >> (Long.SIZE - 1);
        }
        double real = Floats.fromBits(converted, TO.width());
        if (real < TWO_TO_THE_63) {
            return (long) real == value;
        }
        return FROM.isUnsigned() && real < 2 * TWO_TO_THE_63 && (long) (real / 2) << 1 == value;
    }
}
