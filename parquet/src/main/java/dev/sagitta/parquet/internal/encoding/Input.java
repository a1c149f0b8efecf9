package dev.sagitta.parquet.internal.encoding;

import dev.sagitta.core.InvalidDataException;
import dev.sagitta.core.internal.memory.Buffer;

/// Reads the numbers and parts of a page in order. Passing its end throws [IndexOutOfBoundsException].
public final class Input {
    private final Buffer bytes;
    private long position;

    public Input(Buffer bytes) {
        this.bytes = bytes;
    }

    public Buffer rest() {
        return bytes.from(position);
    }

    public Buffer take(long size) {
        Buffer part = bytes.slice(position, size);
        position += size;
        return part;
    }

    /// A part that has its size in front, in four bytes.
    public Buffer takeSized() {
        return take(number(Integer.BYTES));
    }

    /// Passes up to `size` bytes, as the padding of a last block may be missing.
    void skip(long size) {
        position = Math.min(bytes.size(), position + size);
    }

    /// A little-endian number of up to four bytes.
    public long number(int size) {
        long value = 0;
        for (int i = 0; i < size; i++) {
            value |= (bytes.getByte(position++) & 0xFFL) << (i * Byte.SIZE);
        }
        return value;
    }

    long unsigned() {
        long value = 0;
        for (int shift = 0; shift < Long.SIZE; shift += 7) {
            int next = bytes.getByte(position++);
            value |= (next & 0x7FL) << shift;
            if (next >= 0) {
                return value;
            }
        }
        throw new InvalidDataException("a number does not end");
    }

    long signed() {
        long zigzag = unsigned();
        return zigzag >>> 1 ^ -(zigzag & 1);
    }
}
