package dev.sagitta.core.internal.data;

import dev.sagitta.core.internal.memory.Buffer;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;

/// Fills a buffer of whole words with bits, in order. The last word is complete after [#finish].
public final class BitWriter {
    private static final ValueLayout.OfLong WORD = ValueLayout.JAVA_LONG_UNALIGNED;

    private final Buffer target;
    private long words;
    private long pending;
    private int pendingCount;

    public BitWriter(Buffer target) {
        this.target = target;
    }

    /// Appends the lowest `count` bits, 0 to 64. The others must be clear.
    public void append(long bits, int count) {
        pending |= bits << pendingCount;
        pendingCount += count;
        if (pendingCount >= Long.SIZE) {
            target.setLong(words++, pending);
            pendingCount -= Long.SIZE;
            pending = pendingCount == 0 ? 0 : bits >>> (count - pendingCount);
        }
    }

    public void append(Bitmap source, long from, long to) {
        // Once the pending word is full, whole words go straight to the target.
        long index = Math.min(to, from + (-pendingCount & (Long.SIZE - 1)));
        if (index > from) {
            append(source.word(from, index), (int) (index - from));
        }
        long whole = (to - index) / Long.SIZE;
        for (long word = copyInnerWords(source.from(index), whole); word < whole; word++) {
            target.setLong(words + word, source.word(index + word * Long.SIZE));
        }
        words += whole;
        index += whole * Long.SIZE;
        if (index < to) {
            append(source.word(index, to), (int) (to - index));
        }
    }

    public void repeat(boolean value, long count) {
        for (long left = count; left > 0; left -= Long.SIZE) {
            append(value ? Bitmap.lowBits(left) : 0, (int) Math.min(Long.SIZE, left));
        }
    }

    public Buffer finish() {
        if (pendingCount > 0) {
            target.setLong(words, pending);
        }
        return target;
    }

    /// Copies all but the last of `count` words, which need no care for the buffer's end. Returns how many it copied.
    private long copyInnerWords(Bitmap source, long count) {
        Buffer bits = source.buffer();
        if (bits == null || count < 2) {
            return 0;
        }
        MemorySegment in = bits.from(source.offset() / Byte.SIZE).view();
        MemorySegment out = target.from(words * Long.BYTES).view();
        int shift = (int) (source.offset() % Byte.SIZE);
        for (long word = 0; word < count - 1; word++) {
            out.setAtIndex(
                    WORD, word, in.getAtIndex(WORD, word) >>> shift | in.getAtIndex(WORD, word + 1) << 1 << ~shift);
        }
        return count - 1;
    }
}
