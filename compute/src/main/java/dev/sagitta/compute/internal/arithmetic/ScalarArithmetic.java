package dev.sagitta.compute.internal.arithmetic;

import dev.sagitta.compute.internal.elementwise.BinaryLoop;
import dev.sagitta.compute.internal.run.Signs;
import dev.sagitta.core.internal.data.Bitmap;
import dev.sagitta.core.internal.data.Floats;
import dev.sagitta.core.internal.loop.Lane;
import dev.sagitta.core.internal.loop.Shape;
import dev.sagitta.core.internal.memory.Buffer;
import java.lang.invoke.MethodHandles;

/// Notes failures without a branch, as the zeros under a divisor's nulls would defeat one. Rows start anywhere.
final class ScalarArithmetic implements BinaryLoop {
    private static final Spec<?> SPEC = Shape.constants(MethodHandles.lookup(), Spec.class);
    private static final Arithmetic OPERATION = (Arithmetic) SPEC.operation();
    private static final Lane LANE = SPEC.lane();
    private static final boolean FLOAT = LANE.isFloat();
    private static final boolean UNSIGNED = LANE.isUnsigned();
    private static final int WIDTH = LANE.width();

    @Override
    public long run(Buffer left, Buffer right, Buffer out, Bitmap valid, long from, long to) {
        for (long first = from; first < to; first += Long.SIZE) {
            int count = (int) Math.min(Long.SIZE, to - first);
            long failed = block(left, right, out, first, count) >>> -count;
            if (failed != 0 && (failed & valid.word(first)) != 0) {
                return first + Long.numberOfTrailingZeros(failed & valid.word(first));
            }
        }
        return DONE;
    }

    /// Returns the rows that failed, in the highest `count` bits.
    private static long block(Buffer left, Buffer right, Buffer out, long first, int count) {
        long failed = 0;
        for (long row = first; row < first + count; row++) {
            long a = LANE.read(left, SPEC.leftConstant() ? 0 : row);
            long b = LANE.read(right, SPEC.rightConstant() ? 0 : row);
            long result = FLOAT ? ofFloats(a, b) : ofIntegers(a, b);
            out.set(row, WIDTH, result);
            failed = FLOAT ? 0 : failed >>> 1 | (failureInSign(a, b, result) & Long.MIN_VALUE);
        }
        return failed;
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
        long divisor = b | ~Signs.nonZero(b) >>> (Long.SIZE - 1);
        return UNSIGNED ? Long.divideUnsigned(a, divisor) : a / divisor;
    }

    private static long failureInSign(long a, long b, long result) {
        long byZero = OPERATION == Arithmetic.DIVIDE ? ~Signs.nonZero(b) : 0;
        if (WIDTH < Long.BYTES) {
            return byZero | Signs.nonZero(UNSIGNED ? result >>> LANE.bits() : LANE.signExtend(result) ^ result);
        }
        return byZero | (UNSIGNED ? unsignedOverflow(a, b, result) : signedOverflow(a, b, result));
    }

    private static long signedOverflow(long a, long b, long result) {
        if (OPERATION == Arithmetic.ADD || OPERATION == Arithmetic.SUBTRACT) {
            return OPERATION == Arithmetic.ADD ? Signs.sumOverflows(a, b) : Signs.sumOverflows(result, b);
        }
        return OPERATION == Arithmetic.MULTIPLY ? Signs.productOverflows(a, b) : a & b & result;
    }

    private static long unsignedOverflow(long a, long b, long result) {
        if (OPERATION == Arithmetic.ADD || OPERATION == Arithmetic.SUBTRACT) {
            return OPERATION == Arithmetic.ADD ? Signs.below(result, a) : Signs.below(a, b);
        }
        return OPERATION == Arithmetic.MULTIPLY ? Signs.unsignedProductOverflows(a, b) : 0;
    }
}
