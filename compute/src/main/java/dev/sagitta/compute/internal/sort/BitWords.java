package dev.sagitta.compute.internal.sort;

import dev.sagitta.core.internal.data.Bitmap;

/// Booleans, or a validity bitmap as the key that sets nulls apart.
record BitWords(Bitmap bits, Bitmap valid, boolean setFirst) implements KeyWords {
    @Override
    public void read(long[] rows, int from, int to, long depth, long[] words) {
        long flip = setFirst ? 1 : 0;
        for (int i = from; i < to; i++) {
            words[i] = bits.bit(rows[i]) ^ flip;
        }
    }

    @Override
    public boolean isNull(long row) {
        return !valid.get(row);
    }
}
