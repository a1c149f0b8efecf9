package dev.sagitta.compute.internal.aggregate;

import dev.sagitta.core.internal.data.Bitmap;
import dev.sagitta.core.internal.loop.Shape;
import dev.sagitta.core.internal.memory.Buffer;
import java.lang.invoke.MethodHandles;

final class ScalarPowerSums implements PowerSums {
    private static final boolean HIGHER = Shape.constants(MethodHandles.lookup(), Boolean.class);

    @Override
    public void add(Buffer values, Bitmap valid, long from, long to, double pivot, double[] sums) {
        long pivotBits = Double.doubleToRawLongBits(pivot);
        for (long first = from; first < to; first += Long.SIZE) {
            long bits = valid.word(first);
            for (int bit = 0, count = (int) Math.min(Long.SIZE, to - first); bit < count; bit++) {
                long valueOrPivot = pivotBits ^ ((values.getLong(first + bit) ^ pivotBits) & -(bits >>> bit & 1));
                double distance = Double.longBitsToDouble(valueOrPivot) - pivot;
                double square = distance * distance;
                int lane = bit & (LANES - 1);
                sums[lane] += distance;
                sums[LANES + lane] += square;
                if (HIGHER) {
                    sums[2 * LANES + lane] += square * distance;
                    sums[3 * LANES + lane] += square * square;
                }
            }
        }
    }
}
