package dev.sagitta.array;

import dev.sagitta.core.internal.data.Bitmap;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.GrowingBuffer;
import dev.sagitta.core.internal.memory.Scope;

/// A growing bitmap in which every bit is set until it is cleared, so that appending a valid row costs nothing.
final class ClearedBits implements AutoCloseable {
    private final GrowingBuffer words = new GrowingBuffer();

    boolean isAllSet() {
        return words.size() == 0;
    }

    void clear(long index) {
        cover(index + 1);
        words.set(index / Long.SIZE, Long.BYTES, words.get(index / Long.SIZE, Long.BYTES) & ~(1L << index));
    }

    /// Sets every bit from `length` on again.
    void truncate(long length) {
        long last = length / Long.SIZE;
        if (last < words.size() / Long.BYTES) {
            words.truncate((last + 1) * Long.BYTES);
            words.set(last, Long.BYTES, words.get(last, Long.BYTES) | (-1L << length));
        }
    }

    /// The first `length` bits, with the rest of their last word clear. This bitmap starts again.
    Buffer finish(long length, Scope owner) {
        cover(length);
        words.truncate(Math.ceilDiv(length, Long.SIZE) * Long.BYTES);
        if (length % Long.SIZE != 0) {
            long last = length / Long.SIZE;
            words.set(last, Long.BYTES, words.get(last, Long.BYTES) & Bitmap.lowBits(length % Long.SIZE));
        }
        return words.finish(owner);
    }

    @Override
    public void close() {
        words.close();
    }

    private void cover(long length) {
        while (words.size() * Byte.SIZE < length) {
            words.append(-1L, Long.BYTES);
        }
    }
}
