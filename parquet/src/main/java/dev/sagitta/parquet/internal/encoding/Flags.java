package dev.sagitta.parquet.internal.encoding;

import dev.sagitta.core.internal.data.Bitmap;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Scope;

/// Bits as a byte each, in which loops can index and write them, and back.
public final class Flags {
    private static final long LOW_BITS = 0x0101_0101_0101_0101L;
    // Times this, the low bits of a word's bytes come together in its last byte.
    private static final long GATHER = 0x0102_0408_1020_4080L;

    private Flags() {}

    public static Buffer toBytes(Bitmap bits, long count, Scope scope) {
        Buffer bytes = scope.allocate(Math.ceilDiv(count, Long.SIZE), Long.SIZE);
        for (long first = 0; first < count; first += Long.SIZE) {
            long word = bits.word(first);
            for (int part = 0; part < Long.SIZE; part += Byte.SIZE) {
                bytes.setLongAt(first + part, Long.expand(word >>> part, LOW_BITS));
            }
        }
        return bytes.slice(0, count);
    }

    /// Of bytes that are 0 or 1.
    public static Buffer toBits(Buffer bytes, Scope scope) {
        Buffer bits = scope.allocateBits(bytes.size());
        for (long at = 0; at < bits.size(); at++) {
            bits.setByte(at, (byte)
                    (((bytes.paddedLongAt(at * Byte.SIZE) & LOW_BITS) * GATHER) >>> (Long.SIZE - Byte.SIZE)));
        }
        return bits;
    }
}
