package dev.sagitta.compute.internal.arithmetic;

import dev.sagitta.compute.internal.elementwise.BinaryLoop;
import dev.sagitta.compute.internal.run.Signs;
import dev.sagitta.core.internal.data.Bitmap;
import dev.sagitta.core.internal.data.Floats;
import dev.sagitta.core.internal.loop.Lane;
import dev.sagitta.core.internal.loop.Shape;
import dev.sagitta.core.internal.memory.Buffer;
import java.lang.invoke.MethodHandles;

final class ScalarLanewise implements BinaryLoop {
    private static final Spec<?> SPEC = Shape.constants(MethodHandles.lookup(), Spec.class);
    private static final Lanewise OPERATION = (Lanewise) SPEC.operation();
    private static final Lane LANE = SPEC.lane();
    private static final boolean FLOAT = LANE.isFloat();
    private static final boolean UNSIGNED = LANE.isUnsigned();
    private static final boolean UNARY = OPERATION.compareTo(Lanewise.NOT) >= 0;
    private static final int WIDTH = LANE.width();
    private static final int BITS = LANE.bits();
    private static final long SIGN = 1L << (BITS - 1);

    @Override
    public long run(Buffer left, Buffer right, Buffer out, Bitmap valid, long from, long to) {
        for (long row = from; row < to; row++) {
            long a = LANE.read(left, SPEC.leftConstant() ? 0 : row);
            out.set(
                    row,
                    WIDTH,
                    FLOAT ? ofFloat(a) : UNARY ? ofOne(a) : ofTwo(a, LANE.read(right, SPEC.rightConstant() ? 0 : row)));
        }
        return DONE;
    }

    private static long ofFloat(long bits) {
        if (OPERATION == Lanewise.ABS || OPERATION == Lanewise.NEGATE) {
            return OPERATION == Lanewise.ABS ? bits & ~SIGN : bits ^ SIGN;
        }
        double value = Floats.fromBits(bits, WIDTH);
        return Floats.toBits(OPERATION == Lanewise.SQRT ? Math.sqrt(value) : Math.signum(value) + 0.0, WIDTH);
    }

    private static long ofOne(long a) {
        if (OPERATION == Lanewise.NOT || OPERATION == Lanewise.NEGATE) {
            return OPERATION == Lanewise.NOT ? ~a : -a;
        }
        if (OPERATION == Lanewise.ABS) {
            return UNSIGNED ? a : Math.abs(a);
        }
        return UNSIGNED ? Signs.bit(Signs.nonZero(a)) : Long.signum(a);
    }

    private static long ofTwo(long a, long b) {
        if (OPERATION == Lanewise.ADD || OPERATION == Lanewise.SUBTRACT || OPERATION == Lanewise.MULTIPLY) {
            return OPERATION == Lanewise.ADD ? a + b : OPERATION == Lanewise.SUBTRACT ? a - b : a * b;
        }
        if (OPERATION == Lanewise.AND || OPERATION == Lanewise.OR || OPERATION == Lanewise.XOR) {
            return OPERATION == Lanewise.AND ? a & b : OPERATION == Lanewise.OR ? a | b : a ^ b;
        }
        long count = b & Signs.below(b, BITS) >> (Long.SIZE - 1);
        return OPERATION == Lanewise.SHIFT_LEFT ? a << count : UNSIGNED ? a >>> count : a >> count;
    }
}
