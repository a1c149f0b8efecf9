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
        if (from < to && rows[to - 1] - rows[from] == to - 1 - from) {
            copy(values.from(rows[from] * WIDTH), from, to, words);
        } else {
            gather(values, rows, from, to, words);
        }
        normalise(words, from, to, key.flip(), key.nanSide() * (INFINITY + 2));
    }

    private static void copy(Buffer values, int from, int to, long[] words) {
        if (WIDTH == Long.BYTES) {
            values.getLongs(0, words, from, to - from);
            return;
        }
        for (int i = 0; i < to - from; i++) {
            words[from + i] = values.getSigned(i, WIDTH);
        }
    }

    private static void gather(Buffer values, long[] rows, int from, int to, long[] words) {
        for (int i = from; i < to; i++) {
            words[i] = values.getSigned(rows[i], WIDTH);
        }
    }

    /// Without branches, so that the JIT turns it into vector code.
    private static void normalise(long[] words, int from, int to, long flip, long nan) {
        for (int i = from; i < to; i++) {
            long bits = words[i];
            if (FLOAT) {
                // Negating the magnitude makes the two zeros one.
                long sign = bits >> (Long.SIZE - 1);
                long magnitude = bits & MAGNITUDE;
                long number = ((magnitude ^ sign) - sign) ^ flip;
                words[i] = number ^ ((number ^ nan) & (INFINITY - magnitude) >> (Long.SIZE - 1));
            } else {
                words[i] = bits ^ SIGN ^ flip;
            }
        }
    }
}
