package dev.sagitta.compute.internal.text.scan;

import dev.sagitta.core.internal.data.Bitmap;
import dev.sagitta.core.internal.loop.Shape;
import dev.sagitta.core.internal.memory.Buffer;
import java.lang.invoke.MethodHandles;

/// Eight bytes at a time, in a word.
final class ScalarBytes implements ByteLoop {
    private static final int PROBES = Math.min(3, Shape.constants(MethodHandles.lookup(), Integer.class));
    private static final long HIGH_BITS = Characters.HIGH_BITS;
    private static final long ONES = HIGH_BITS >>> 7;
    // Times this, the high bits of a word's bytes come together in its last byte.
    private static final long GATHER = 0x0002_0408_1020_4081L;
    private static final int LETTERS = 26;

    @Override
    public void mark(Needle needle, Buffer bytes, long from, long to, Buffer marks) {
        for (long first = from; first < to; first += Long.SIZE) {
            long found = candidates(needle, bytes, first) & Bitmap.lowBits(to - first);
            for (long rest = needle.length() > PROBES ? found : 0; rest != 0; rest &= rest - 1) {
                if (needle.difference(bytes, first + Long.numberOfTrailingZeros(rest)) != 0) {
                    found ^= Long.lowestOneBit(rest);
                }
            }
            marks.setLong(first >>> 6, found);
        }
    }

    @Override
    public void mark(ByteSet set, byte[] table, Buffer bytes, long from, long to, Buffer marks) {
        for (long first = from; first < to; first += Long.SIZE) {
            long found = 0;
            for (int i = 0, count = (int) Math.min(Long.SIZE, to - first); i < count; i++) {
                found |= set.bit(bytes.getByte(first + i)) << i;
            }
            marks.setLong(first >>> 6, found);
        }
    }

    @Override
    public void flipCase(Buffer bytes, long from, long to, byte ignored, byte first, Buffer out) {
        for (long at = from; at < to; at += Long.BYTES) {
            long word = Characters.word(bytes, at);
            long counted = ((word & ~HIGH_BITS) | ignored * ONES) + (0x80 - first) * ONES;
            long letters = counted & ~(((counted | HIGH_BITS) - LETTERS * ONES) | word) & HIGH_BITS;
            out.setLongAt(at, word ^ letters >>> 2);
        }
    }

    private static long candidates(Needle needle, Buffer bytes, long first) {
        long found = 0;
        for (int done = 0; done < Long.SIZE; done += Long.BYTES) {
            long difference = 0;
            for (int i = 0; i < PROBES; i++) {
                difference |= (Characters.word(bytes, first + done + i) & (needle.masks[i] & 0xFF) * ONES)
                        ^ (needle.values[i] & 0xFF) * ONES;
            }
            long zeros = ~((difference & ~HIGH_BITS) + ~HIGH_BITS | difference) & HIGH_BITS;
            found |= (zeros * GATHER) >>> (Long.SIZE - Byte.SIZE) << done;
        }
        return found;
    }
}
