package dev.sagitta.compute.internal.cast;

import dev.sagitta.compute.internal.elementwise.BinaryLoop;
import dev.sagitta.core.internal.data.Bitmap;
import dev.sagitta.core.internal.data.Floats;
import dev.sagitta.core.internal.loop.Lane;
import dev.sagitta.core.internal.loop.Shape;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.values.Civil;
import java.lang.invoke.MethodHandles;

final class ScalarNumbers implements NumberLoop {
    private static final Spec SPEC = Shape.constants(MethodHandles.lookup(), Spec.class);
    private static final Lane FROM = SPEC.from();
    private static final int FROM_WIDTH = FROM.width();
    private static final int TO_WIDTH = SPEC.to().width();
    private static final boolean FROM_FLOAT = FROM.isFloat();
    private static final boolean TO_FLOAT = SPEC.to().isFloat();
    private static final boolean FROM_UINT64 = FROM.equals(Lane.unsigned(Long.BYTES));
    private static final boolean TO_UINT64 = SPEC.to().equals(Lane.unsigned(Long.BYTES));
    private static final boolean CAN_FAIL = SPEC.canFail();
    private static final boolean EXACT = SPEC.loss() == Loss.REFUSE;
    private static final boolean FLOORS = SPEC.loss() == Loss.FLOOR;
    private static final long DIVISOR = SPEC.divisor();
    private static final long FACTOR = SPEC.factor();
    private static final long LEAST = SPEC.least();
    private static final long GREATEST = SPEC.greatest();
    private static final double TWO_TO_THE_63 = 0x1p63;

    @Override
    public long run(Buffer values, Buffer out, Bitmap valid, long from, long to) {
        for (long row = from; row < to; row++) {
            long value = FROM.read(values, row);
            long converted = FROM_FLOAT ? ofFloat(Floats.fromBits(value, FROM_WIDTH)) : ofInteger(value);
            if (CAN_FAIL && !passes(value, converted) && valid.get(row)) {
                return row;
            }
            out.set(row, TO_WIDTH, converted * FACTOR);
        }
        return BinaryLoop.DONE;
    }

    private static long ofFloat(double value) {
        if (TO_FLOAT) {
            return Floats.toBits(value, TO_WIDTH);
        }
        if (TO_UINT64 && value >= TWO_TO_THE_63) {
            return (long) (value - TWO_TO_THE_63) + Long.MIN_VALUE;
        }
        return Math.max(LEAST, Math.min((long) value, GREATEST));
    }

    private static long ofInteger(long value) {
        if (!TO_FLOAT) {
            return DIVISOR == 1 ? value : FLOORS ? Civil.floorDiv(value, DIVISOR) : value / DIVISOR;
        }
        // The lowest bit stays, as it can break a tie. A single is rounded once, and not by way of a double.
        boolean halved = FROM_UINT64 && value < 0;
        long signed = halved ? (value >>> 1) | (value & 1) : value;
        if (TO_WIDTH == Float.BYTES) {
            return Float.floatToRawIntBits(halved ? 2 * (float) signed : (float) signed);
        }
        return Floats.toBits(halved ? 2 * (double) signed : (double) signed, TO_WIDTH);
    }

    private static boolean passes(long value, long converted) {
        if (FROM_FLOAT && TO_FLOAT) {
            return !Double.isInfinite(Floats.fromBits(converted, TO_WIDTH))
                    || Double.isInfinite(Floats.fromBits(value, FROM_WIDTH));
        }
        if (FROM_FLOAT) {
            double real = Floats.fromBits(value, FROM_WIDTH);
            return real < TWO_TO_THE_63 ? (double) converted == real : TO_UINT64 && real < 2 * TWO_TO_THE_63;
        }
        if (TO_FLOAT) {
            double real = Floats.fromBits(converted, TO_WIDTH);
            return real < TWO_TO_THE_63
                    ? real >= -TWO_TO_THE_63 && (long) real == value
                    : FROM_UINT64 && real < 2 * TWO_TO_THE_63 && (long) (real / 2) << 1 == value;
        }
        return converted >= LEAST && converted <= GREATEST && (!EXACT || converted * DIVISOR == value);
    }
}
