package dev.sagitta.compute.internal.sort;

import dev.sagitta.core.internal.data.Bitmap;
import dev.sagitta.core.internal.memory.Buffer;

/// Decimals of several words.
///
/// The first word is the whole value, doubled, if that fits, as it mostly does. Otherwise it is the least or the
/// greatest odd word, and the value's own words follow from the highest, which alone is signed.
record WideWords(Buffer values, int wordCount, Bitmap valid, long flip) implements KeyWords {
    @Override
    public void read(long[] rows, int from, int to, long depth, long[] words) {
        long change = depth <= 1 ? flip : flip ^ Long.MIN_VALUE;
        for (int i = from; i < to; i++) {
            long end = (rows[i] + 1) * wordCount;
            words[i] = (depth == 0 ? summary(end - wordCount, end) : values.getLong(end - depth)) ^ change;
        }
    }

    @Override
    public long next(long depth, long word) {
        return (depth == 0 ? ((word ^ flip) & 1) != 0 : depth < wordCount) ? depth + 1 : DONE;
    }

    @Override
    public boolean isNull(long row) {
        return !valid.get(row);
    }

    private long summary(long start, long end) {
        long low = values.getLong(start);
        long high = values.getLong(end - 1);
        long sign = high >> (Long.SIZE - 1);
        long beyond = (high ^ sign) | (low >> (Long.SIZE - 3) ^ sign);
        if (wordCount > 2) {
            beyond |= (values.getLong(start + 1) ^ sign) | (values.getLong(start + 2) ^ sign);
        }
        return beyond == 0 ? 2 * low : (Long.MAX_VALUE ^ sign) | 1;
    }
}
