package dev.sagitta.compute.internal.cumulative;

import dev.sagitta.compute.internal.elementwise.BinaryLoop;
import dev.sagitta.compute.internal.run.Signs;
import dev.sagitta.core.internal.data.Bitmap;
import dev.sagitta.core.internal.data.Floats;
import dev.sagitta.core.internal.loop.Lane;
import dev.sagitta.core.internal.loop.Shape;
import dev.sagitta.core.internal.memory.Buffer;
import java.lang.invoke.MethodHandles;

/// There is no vector form: each row waits for the one before, and floats must be added in order.
final class ScalarRunning implements RunningLoop {
    private static final Spec SPEC = Shape.constants(MethodHandles.lookup(), Spec.class);
    private static final Cumulative OPERATION = SPEC.operation();
    private static final Lane LANE = SPEC.lane();
    private static final boolean FLOAT = LANE.isFloat();
    private static final boolean UNSIGNED = LANE.isUnsigned();
    private static final boolean NULLS = SPEC.nulls();
    private static final int WIDTH = LANE.width();
    private static final boolean MEAN = OPERATION == Cumulative.MEAN;
    private static final boolean LEAST = OPERATION == Cumulative.MIN;
    private static final boolean EXTREME = LEAST || OPERATION == Cumulative.MAX;
    private static final boolean PRODUCT = OPERATION == Cumulative.PROD || OPERATION == Cumulative.PROD_WRAPPING;
    private static final boolean CHECKED = OPERATION == Cumulative.SUM || OPERATION == Cumulative.PROD;
    /// What a null counts as, so that it needs no branch.
    private static final long NEUTRAL = FLOAT
            ? Floats.toBits(EXTREME ? Double.NaN : PRODUCT ? 1 : -0.0, WIDTH)
            : EXTREME ? LEAST ? LANE.greatest() : UNSIGNED ? 0 : ~LANE.greatest() : PRODUCT ? 1 : 0;

    @Override
    public long run(Buffer values, Bitmap valid, long length, Buffer state, Buffer out) {
        long block = NULLS ? Long.SIZE : length;
        for (long first = 0; first < length; first += block) {
            long end = Math.min(length, first + block);
            long done = FLOAT
                    ? ofFloats(values, valid.word(first), first, end, state, out)
                    : ofIntegers(values, valid.word(first), first, end, state, out);
            if (done < end) {
                return done;
            }
        }
        return BinaryLoop.DONE;
    }

    private static long ofIntegers(Buffer values, long valid, long from, long to, Buffer state, Buffer out) {
        long result = LANE.read(state, 0);
        for (long row = from; row < to; row++) {
            long value = NEUTRAL ^ ((NEUTRAL ^ LANE.read(values, row)) & (NULLS ? -(valid >>> row & 1) : -1));
            long next = PRODUCT ? result * value : result + value;
            if (EXTREME) {
                int order = UNSIGNED ? Long.compareUnsigned(value, result) : Long.compare(value, result);
                next = (LEAST ? order < 0 : order > 0) ? value : result;
            } else if (CHECKED && overflow(result, value, next) < 0) {
                return row;
            }
            result = next;
            out.set(row, WIDTH, result);
        }
        state.set(0, WIDTH, result);
        return to;
    }

    private static long overflow(long a, long b, long result) {
        if (WIDTH < Long.BYTES) {
            return Signs.nonZero(UNSIGNED ? result >>> LANE.bits() : LANE.signExtend(result) ^ result);
        }
        if (PRODUCT) {
            return UNSIGNED ? Signs.unsignedProductOverflows(a, b) : Signs.productOverflows(a, b);
        }
        return UNSIGNED ? Signs.below(result, a) : Signs.sumOverflows(a, b);
    }

    private static long ofFloats(Buffer values, long valid, long from, long to, Buffer state, Buffer out) {
        double result = Floats.read(state, 0, WIDTH);
        long count = MEAN ? state.getLong(1) : 0;
        for (long row = from; row < to; row++) {
            long counts = NULLS ? valid >>> row & 1 : 1;
            double value = Floats.fromBits(NEUTRAL ^ ((NEUTRAL ^ LANE.read(values, row)) & -counts), WIDTH);
            if (!EXTREME) {
                result = inOwnPrecision(result, value);
            } else if (Double.isNaN(result) || (LEAST ? value < result : value > result)) {
                result = value;
            }
            count += counts;
            out.set(row, WIDTH, Floats.toBits(MEAN ? result / (double) count : result, WIDTH));
        }
        state.set(0, WIDTH, Floats.toBits(result, WIDTH));
        state.setLong(1, count);
        return to;
    }

    private static double inOwnPrecision(double result, double value) {
        double next = PRODUCT ? result * value : result + value;
        return WIDTH == Double.BYTES ? next : Floats.fromBits(Floats.toBits(next, WIDTH), WIDTH);
    }
}
