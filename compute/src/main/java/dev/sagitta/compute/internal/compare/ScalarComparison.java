package dev.sagitta.compute.internal.compare;

import dev.sagitta.compute.internal.elementwise.BinaryLoop;
import dev.sagitta.compute.internal.run.Signs;
import dev.sagitta.core.internal.data.Bitmap;
import dev.sagitta.core.internal.data.Floats;
import dev.sagitta.core.internal.loop.Lane;
import dev.sagitta.core.internal.loop.Shape;
import dev.sagitta.core.internal.memory.Buffer;
import java.lang.invoke.MethodHandles;

/// Rows start at a multiple of 64, as each word of `out` is written whole.
final class ScalarComparison implements BinaryLoop {
    private static final Spec<?> SPEC = Shape.constants(MethodHandles.lookup(), Spec.class);
    private static final Comparison OPERATION = (Comparison) SPEC.operation();
    private static final Lane LANE = SPEC.lane();
    private static final boolean FLOAT = LANE.isFloat();
    private static final boolean UNSIGNED = LANE.isUnsigned();
    private static final boolean REVERSED = OPERATION == Comparison.GREATER || OPERATION == Comparison.GREATER_EQUAL;
    private static final boolean STRICT = OPERATION == Comparison.LESS || OPERATION == Comparison.GREATER;
    private static final boolean ORDERS = OPERATION.needsOrder();
    private static final long TO_UNSIGNED = UNSIGNED ? 0 : Long.MIN_VALUE;

    @Override
    public long run(Buffer left, Buffer right, Buffer out, Bitmap valid, long from, long to) {
        for (long first = from; first < to; first += Long.SIZE) {
            long word = 0;
            for (int bit = 0, count = (int) Math.min(Long.SIZE, to - first); bit < count; bit++) {
                long a = LANE.read(left, SPEC.leftConstant() ? 0 : first + bit);
                long b = LANE.read(right, SPEC.rightConstant() ? 0 : first + bit);
                word |= (REVERSED ? holds(b, a) : holds(a, b)) << bit;
            }
            out.setLong(first / Long.SIZE, word);
        }
        return DONE;
    }

    /// 1 or 0, without a branch that random data would defeat.
    private static long holds(long a, long b) {
        if (FLOAT) {
            return holdsForFloats(Floats.fromBits(a, LANE.width()), Floats.fromBits(b, LANE.width()));
        }
        if (ORDERS) {
            return Signs.bit(
                    STRICT
                            ? Signs.below(a ^ TO_UNSIGNED, b ^ TO_UNSIGNED)
                            : ~Signs.below(b ^ TO_UNSIGNED, a ^ TO_UNSIGNED));
        }
        return Signs.bit(OPERATION == Comparison.EQUAL ? ~Signs.nonZero(a ^ b) : Signs.nonZero(a ^ b));
    }

    private static int holdsForFloats(double a, double b) {
        if (ORDERS) {
            return STRICT ? (a < b ? 1 : 0) : (a <= b ? 1 : 0);
        }
        return OPERATION == Comparison.EQUAL ? (a == b ? 1 : 0) : (a != b ? 1 : 0);
    }
}
