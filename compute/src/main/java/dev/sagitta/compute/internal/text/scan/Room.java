package dev.sagitta.compute.internal.text.scan;

import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Scope;

/// Where the bytes of results go. Each method takes the position to write at, and returns the one after.
///
/// A write that cannot be done returns a position that the room does not hold, and so do all after it. So a loop over
/// rows keeps its position in a register, and checks it once for each row.
public sealed interface Room {
    /// A value up to this long is copied as this many bytes, which avoids a branch on its length.
    int BLOCK = 32;

    /// More than any memory holds, and far from overflow.
    long TOO_MUCH = 1L << 61;

    static Full of(long size, Scope scope) {
        return new Full(scope.allocate(size + BLOCK));
    }

    /// It has a block to spare after all that fits.
    Buffer bytes();

    /// Whether the bytes up to `end` fit.
    boolean holds(long end);

    long copy(long at, Buffer source, long from, long to);

    long put(long at, Snippet text);

    long put(long at, Snippet text, long times);

    /// Makes what was just written, from `from` up to `to`, stand there `times` times in all, which is at least once.
    long again(long from, long to, long times);

    /// Does only short writes. It has no call and no loop, with which the JIT would reload all that a loop uses.
    record Quick(Buffer bytes) implements Room {
        @Override
        public boolean holds(long end) {
            return end <= bytes.size() - BLOCK;
        }

        @Override
        public long copy(long at, Buffer source, long from, long to) {
            if (to - from > BLOCK || from > source.size() - BLOCK || at > bytes.size() - BLOCK) {
                return TOO_MUCH;
            }
            source.copyShort(from, bytes, at, BLOCK);
            return at + to - from;
        }

        @Override
        public long put(long at, Snippet text) {
            if (text.length() > Long.BYTES || at > bytes.size() - BLOCK) {
                return TOO_MUCH;
            }
            bytes.setLongAt(at, text.word());
            return at + text.length();
        }

        @Override
        public long put(long at, Snippet text, long times) {
            if (text.length() != 1 || times > BLOCK || at > bytes.size() - BLOCK) {
                return TOO_MUCH;
            }
            long word = text.word() * 0x0101010101010101L;
            bytes.setLongAt(at, word);
            bytes.setLongAt(at + 8, word);
            bytes.setLongAt(at + 16, word);
            bytes.setLongAt(at + 24, word);
            return at + times;
        }

        @Override
        public long again(long from, long to, long times) {
            return TOO_MUCH;
        }
    }

    /// Does every write that fits, and counts the others: what a row needs is known before any of it is allocated.
    record Full(Buffer bytes) implements Room {
        @Override
        public boolean holds(long end) {
            return end <= bytes.size() - BLOCK;
        }

        @Override
        public long copy(long at, Buffer source, long from, long to) {
            long end = at + to - from;
            if (new Quick(bytes).copy(at, source, from, to) != end && holds(end)) {
                source.copyTo(from, bytes, at, to - from);
            }
            return end;
        }

        @Override
        public long put(long at, Snippet text) {
            long end = at + text.length();
            if (new Quick(bytes).put(at, text) != end && holds(end)) {
                bytes.setBytes(at, text.bytes());
            }
            return end;
        }

        @Override
        public long put(long at, Snippet text, long times) {
            long end = times == 0 ? at : new Quick(bytes).put(at, text, times);
            return end != TOO_MUCH ? end : again(at, put(at, text), times);
        }

        @Override
        public long again(long from, long to, long times) {
            long end = from + (to - from > TOO_MUCH / times ? TOO_MUCH : (to - from) * times);
            for (long at = to; at < end && holds(end); ) {
                at = copy(at, bytes, from, from + Math.min(at - from, end - at));
            }
            return end;
        }
    }
}
