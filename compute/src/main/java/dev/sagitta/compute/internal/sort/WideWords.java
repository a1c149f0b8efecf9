package dev.sagitta.compute.internal.sort;

import dev.sagitta.core.internal.data.Bitmap;
import dev.sagitta.core.internal.memory.Buffer;

/// Decimals of several words, from the highest, which alone is signed.
record WideWords(Buffer values, int wordCount, Bitmap valid, long flip) implements KeyWords {
    @Override
    public void read(long[] rows, int from, int to, long depth, long[] words) {
        long change = depth == 0 ? flip : flip ^ Long.MIN_VALUE;
        for (int i = from; i < to; i++) {
            words[i] = values.getLong((rows[i] + 1) * wordCount - 1 - depth) ^ change;
        }
    }

    @Override
    public long next(long depth, long word) {
        return depth + 1 < wordCount ? depth + 1 : DONE;
    }

    @Override
    public boolean isNull(long row) {
        return !valid.get(row);
    }
}
