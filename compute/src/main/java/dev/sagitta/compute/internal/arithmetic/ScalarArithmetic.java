package dev.sagitta.compute.internal.arithmetic;

import dev.sagitta.compute.internal.elementwise.BinaryLoop;
import dev.sagitta.core.internal.data.Bitmap;
import dev.sagitta.core.internal.data.Floats;
import dev.sagitta.core.internal.loop.Lane;
import dev.sagitta.core.internal.loop.Shape;
import dev.sagitta.core.internal.memory.Buffer;
import java.lang.invoke.MethodHandles;

final class ScalarArithmetic implements BinaryLoop {
    private static final Spec<?> SPEC = Shape.constants(MethodHandles.lookup(), Spec.class);
    private static final Arithmetic OPERATION = (Arithmetic) SPEC.operation();
    private static final Lane LANE = SPEC.lane();
    private static final int WIDTH = LANE.width();

    @Override
    public long run(Buffer left, Buffer right, Buffer out, Bitmap valid, long from, long to) {
        for (long row = from; row < to; row++) {
            long a = LANE.read(left, SPEC.leftConstant() ? 0 : row);
            long b = LANE.read(right, SPEC.rightConstant() ? 0 : row);
            long result = LANE.isFloat() ? ofFloats(a, b) : ofIntegers(a, b);
            if (!LANE.isFloat() && fails(a, b, result) && valid.get(row)) {
                return row;
            }
            LANE.write(out, row, result);
        }
        return DONE;
    }

    /// A double has over twice the digits of a narrower float, so rounding its result again is still exact.
    private static long ofFloats(long left, long right) {
        double a = Floats.fromBits(left, WIDTH);
        double b = Floats.fromBits(right, WIDTH);
        if (OPERATION == Arithmetic.ADD || OPERATION == Arithmetic.SUBTRACT) {
            return Floats.toBits(OPERATION == Arithmetic.ADD ? a + b : a - b, WIDTH);
        }
        return Floats.toBits(OPERATION == Arithmetic.MULTIPLY ? a * b : a / b, WIDTH);
    }

    private static long ofIntegers(long a, long b) {
        if (OPERATION != Arithmetic.DIVIDE) {
            return OPERATION == Arithmetic.ADD ? a + b : OPERATION == Arithmetic.SUBTRACT ? a - b : a * b;
        }
        return b == 0 ? 0 : LANE.isUnsigned() ? Long.divideUnsigned(a, b) : a / b;
    }

    private static boolean fails(long a, long b, long result) {
        if (OPERATION == Arithmetic.DIVIDE && b == 0) {
            return true;
        }
        if (WIDTH < Long.BYTES) {
            return LANE.isUnsigned() ? result >>> LANE.bits() != 0 : LANE.signExtend(result) != result;
        }
        return LANE.isUnsigned() ? overflowsUnsigned(a, b, result) : overflowsSigned(a, b, result);
    }

    private static boolean overflowsSigned(long a, long b, long result) {
        if (OPERATION == Arithmetic.ADD || OPERATION == Arithmetic.SUBTRACT) {
            return ((a ^ result) & (OPERATION == Arithmetic.ADD ? b ^ result : a ^ b)) < 0;
        }
        return OPERATION == Arithmetic.MULTIPLY
                ? Math.multiplyHigh(a, b) != result >> (Long.SIZE - 1)
                : (a & b & result) < 0;
    }

    private static boolean overflowsUnsigned(long a, long b, long result) {
        if (OPERATION == Arithmetic.ADD || OPERATION == Arithmetic.SUBTRACT) {
            return OPERATION == Arithmetic.ADD ? Long.compareUnsigned(result, a) < 0 : Long.compareUnsigned(a, b) < 0;
        }
        return OPERATION == Arithmetic.MULTIPLY && Math.unsignedMultiplyHigh(a, b) != 0;
    }
}
