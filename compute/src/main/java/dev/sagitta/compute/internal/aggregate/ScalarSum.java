package dev.sagitta.compute.internal.aggregate;

import dev.sagitta.core.internal.data.Bitmap;
import dev.sagitta.core.internal.data.Floats;
import dev.sagitta.core.internal.loop.Lane;
import dev.sagitta.core.internal.loop.Shape;
import dev.sagitta.core.internal.memory.Buffer;
import java.lang.invoke.MethodHandles;
import java.math.BigInteger;

final class ScalarSum implements SumLoop {
    private static final Lane LANE = Shape.constants(MethodHandles.lookup(), Lane.class);

    @Override
    public BigInteger everyNth(Buffer values, int stride, Bitmap valid, long from, long to) {
        long wrapped = 0;
        long upperHalves = 0;
        for (long first = from; first < to; first += Long.SIZE) {
            long bits = valid.word(first);
            for (int bit = 0, count = (int) Math.min(Long.SIZE, to - first); bit < count; bit++) {
                long value = LANE.read(values, (first + bit) * stride) & -(bits >>> bit & 1);
                wrapped += value;
                upperHalves += LANE.isUnsigned() ? value >>> Integer.SIZE : value >> Integer.SIZE;
            }
        }
        return SumLoop.exact(wrapped, upperHalves);
    }

    @Override
    public void addFloats(Buffer values, Bitmap valid, long from, long to, double[] sums) {
        for (long first = from; first < to; first += Long.SIZE) {
            long bits = valid.word(first);
            for (int bit = 0, count = (int) Math.min(Long.SIZE, to - first); bit < count; bit++) {
                long value = LANE.read(values, first + bit) & -(bits >>> bit & 1);
                sums[bit & (FLOAT_LANES - 1)] += Floats.fromBits(value, LANE.width());
            }
        }
    }
}
