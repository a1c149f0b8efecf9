package dev.sagitta.array;

import dev.sagitta.core.internal.data.Bitmap;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.GrowingBuffer;
import dev.sagitta.core.internal.memory.Scope;

/// A growing bitmap in which every bit is set until it is cleared, so that appending a valid row costs nothing.
/// Bits are cleared in rising order.
final class ClearedBits implements AutoCloseable {
    private final GrowingBuffer words = new GrowingBuffer();
    // The word that follows `words`, and its first bit.
    private long tail = -1L;
    private long tailStart;

    boolean isAllSet() {
        return tailStart == 0 && tail == -1L;
    }

    /// Does not branch on the value, which is often unpredictable.
    void put(long index, boolean value) {
        if (index - tailStart >= Long.SIZE) {
            moveTailTo(index);
        }
        tail &= ~((value ? 0L : 1L) << index);
    }

    /// Sets every bit from `length` on again.
    void truncate(long length) {
        if (length < tailStart) {
            tailStart = length & -Long.SIZE;
            tail = words.get(tailStart / Long.SIZE, Long.BYTES);
            words.truncate(tailStart / Byte.SIZE);
        }
        if (length - tailStart < Long.SIZE) {
            tail |= -1L << length;
        }
    }

    /// Takes the memory that [#finish] needs.
    void reserve(long length) {
        words.reserve(Math.ceilDiv(length, Long.SIZE) * Long.BYTES - words.size());
    }

    /// The first `length` bits, with the rest of their last word clear. This bitmap starts again.
    Buffer finish(long length, Scope owner) {
        moveTailTo(length);
        if (length > tailStart) {
            words.append(tail & Bitmap.lowBits(length - tailStart), Long.BYTES);
        }
        tail = -1L;
        tailStart = 0;
        return words.finish(owner);
    }

    @Override
    public void close() {
        words.close();
    }

    private void moveTailTo(long index) {
        while (index - tailStart >= Long.SIZE) {
            words.append(tail, Long.BYTES);
            tail = -1L;
            tailStart += Long.SIZE;
        }
    }
}
