package dev.sagitta.core.internal.data;

import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Scope;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import org.jspecify.annotations.Nullable;

/// Bits in Arrow's order, lowest first, that start anywhere in a buffer. Without a buffer, all are set.
public record Bitmap(@Nullable Buffer buffer, long offset) {
    public static final Bitmap ALL_SET = new Bitmap(null, 0);

    public static boolean get(Buffer bits, long position) {
        return (bits.getByte(position >>> 3) >> (position & 7) & 1) != 0;
    }

    /// A word whose lowest `count` bits are set; all of them from 64 up.
    public static long lowBits(long count) {
        return count >= Long.SIZE ? -1L : (1L << count) - 1;
    }

    public boolean isAllSet() {
        return buffer == null;
    }

    public boolean get(long index) {
        return buffer == null || get(buffer, offset + index);
    }

    /// The bit as 1 or 0, for loops that must not branch on it.
    public long bit(long index) {
        return buffer == null ? 1 : buffer.getByte((offset + index) >>> 3) >> ((offset + index) & 7) & 1;
    }

    public Bitmap from(long index) {
        return buffer == null ? this : new Bitmap(buffer, offset + index);
    }

    /// The 64 bits from `index` on. Those past the array's end are arbitrary.
    public long word(long index) {
        if (buffer == null) {
            return -1L;
        }
        long position = (offset + index) >>> 3;
        int shift = (int) (offset + index) & 7;
        if (position + Long.BYTES >= buffer.size()) {
            return buffer.paddedLongAt(position) >>> shift;
        }
        long low = buffer.longAt(position);
        return shift == 0 ? low : low >>> shift | (long) buffer.getByte(position + Long.BYTES) << -shift;
    }

    /// The bits from `index` up to `end`, at most 64, with the rest clear.
    public long word(long index, long end) {
        return word(index) & lowBits(end - index);
    }

    /// How many bits are set from `from` up to `to`.
    public long count(long from, long to) {
        if (buffer == null) {
            return to - from;
        }
        long aligned = Math.min(to, from + (-(offset + from) & 7));
        long words = (to - aligned) / Long.SIZE;
        MemorySegment whole = buffer.slice(Math.min((offset + aligned) >>> 3, buffer.size()), words * Long.BYTES)
                .view();
        long count = 0;
        for (long i = 0; i < words; i++) {
            count += Long.bitCount(whole.getAtIndex(ValueLayout.JAVA_LONG_UNALIGNED, i));
        }
        return count + Long.bitCount(word(from, aligned)) + Long.bitCount(word(aligned + words * Long.SIZE, to));
    }

    /// The first bit from `from` that has this value, or `to` if there is none before it.
    public long next(boolean value, long from, long to) {
        if (buffer == null) {
            return value ? from : to;
        }
        for (long index = from; index < to; index += Long.SIZE) {
            long found = value ? word(index) : ~word(index);
            if (found != 0) {
                return Math.min(to, index + Long.numberOfTrailingZeros(found));
            }
        }
        return to;
    }

    /// The first `length` bits from bit 0 of a buffer, shared where they start on a byte. Null if all are set.
    public @Nullable Buffer rebased(long length, Scope scope) {
        if (buffer == null) {
            return null;
        }
        if (offset % Byte.SIZE == 0) {
            return buffer.slice(offset / Byte.SIZE, Math.ceilDiv(length, Byte.SIZE));
        }
        return copy(length, scope);
    }

    /// The first `length` bits in a new buffer, with the rest clear.
    public Buffer copy(long length, Scope scope) {
        Buffer copy = scope.allocateBits(length);
        for (long index = 0; index < length; index += Long.SIZE) {
            copy.setLong(index / Long.SIZE, word(index, length));
        }
        return copy;
    }

    /// The first `length` bits that are set in both, in a new buffer unless one of them is all set.
    public Bitmap and(Bitmap other, long length, Scope scope) {
        if (isAllSet() || other.isAllSet()) {
            return isAllSet() ? other : this;
        }
        Buffer both = scope.allocateBits(length);
        TruthTable.AND.apply(this, other, length, both);
        return new Bitmap(both, 0);
    }

    /// The whole bytes among the first `length` bits, or null unless they start on a byte of a buffer.
    @Nullable
    Buffer wholeBytes(long length) {
        return buffer == null || offset % Byte.SIZE != 0 ? null : buffer.slice(offset / Byte.SIZE, length / Byte.SIZE);
    }
}
