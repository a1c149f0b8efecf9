package dev.sagitta.compute.internal.sort;

import dev.sagitta.core.internal.data.Bitmap;
import dev.sagitta.core.internal.data.Floats;
import dev.sagitta.core.internal.loop.Lane;
import dev.sagitta.core.internal.loop.Shape;
import dev.sagitta.core.internal.memory.Buffer;
import java.lang.invoke.MethodHandles;

final class LaneWordsLoop implements LaneWords.Loop {
    private static final Lane LANE = Shape.constants(MethodHandles.lookup(), Lane.class);
    private static final int WIDTH = LANE.width();
    private static final boolean FLOAT = LANE.isFloat();
    private static final long SIGN = LANE.isUnsigned() ? -1L << (LANE.bits() - 1) : 0;
    private static final long MAGNITUDE = Bitmap.lowBits(LANE.bits() - 1);
    private static final long INFINITY = FLOAT ? Floats.toBits(Double.POSITIVE_INFINITY, WIDTH) : 0;

    @Override
    public void read(LaneWords key, long[] rows, int from, int to, long[] words) {
        Buffer values = key.values();
        long flip = key.flip();
        long nan = key.nanSide() * (INFINITY + 2);
        for (int i = from; i < to; i++) {
            long bits = values.getSigned(rows[i], WIDTH);
            if (FLOAT) {
                // Negating the magnitude makes the two zeros one.
                long sign = bits >> (Long.SIZE - 1);
                long magnitude = bits & MAGNITUDE;
                words[i] = magnitude > INFINITY ? nan : ((magnitude ^ sign) - sign) ^ flip;
            } else {
                words[i] = bits ^ SIGN ^ flip;
            }
        }
    }
}
