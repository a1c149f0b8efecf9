package dev.sagitta.text.internal.input;

import dev.sagitta.compute.internal.notation.Ascii;
import dev.sagitta.core.internal.memory.Buffer;

final class ScalarMarks implements MarkLoop {
    private static final long LOW_BITS = 0x7F * Ascii.EACH_BYTE;
    // Moves the lowest bit of each byte to the highest byte.
    private static final long GATHER = 0x0102040810204080L;

    @Override
    public void mark(Buffer text, Marks marks, long from, long to) {
        Buffer quotes = marks.quotes();
        Buffer others = marks.others();
        Buffer feeds = marks.feeds();
        Buffer returns = marks.returns();
        for (long index = from / Long.BYTES; index < to / Long.BYTES; index++) {
            long word = text.getLong(index);
            quotes.setByte(index, matches(word, '"'));
            others.setByte(index, matches(word, marks.other()));
            feeds.setByte(index, matches(word, '\n'));
            returns.setByte(index, matches(word, '\r'));
        }
    }

    private static byte matches(long word, int character) {
        long different = word ^ (character * Ascii.EACH_BYTE);
        long same = ~(((different & LOW_BITS) + LOW_BITS) | different | LOW_BITS);
        return (byte) (((same >>> 7) * GATHER) >>> (Long.SIZE - Byte.SIZE));
    }
}
