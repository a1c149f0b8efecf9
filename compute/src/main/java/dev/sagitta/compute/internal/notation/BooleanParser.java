package dev.sagitta.compute.internal.notation;

import dev.sagitta.core.internal.memory.Buffer;

/// Reads `true`, `false`, `1` and `0` in any case, as a byte that is 1 or 0.
record BooleanParser() implements Parser {
    private static final long TRUE = 0x65757274L;
    private static final long FALSE = 0x65736C6166L;
    private static final long LOWER_CASE = 0x20 * Ascii.EACH_BYTE;

    /// The bytes of `true` for 1, and of `false` for 0.
    static long word(long bit) {
        return FALSE ^ ((TRUE ^ FALSE) & -bit);
    }

    @Override
    public Outcome parse(Buffer text, long from, long to, Buffer out, long row) {
        long length = to - from;
        long word = text.paddedLongAt(from);
        if (length == 1) {
            out.setByte(row, (byte) (word & 1));
            return (word & 0xFE) == '0' ? Outcome.PARSED : Outcome.MALFORMED;
        }
        // The length tells the value, which spares a branch on it.
        long isFalse = length - 4;
        long wrong = ((word | LOWER_CASE) ^ word(1 - isFalse)) << (-length * Byte.SIZE);
        out.setByte(row, (byte) (1 - isFalse));
        return (wrong | (isFalse & ~1)) == 0 ? Outcome.PARSED : Outcome.MALFORMED;
    }

    @Override
    public String wanted() {
        return "true, false, 1 or 0";
    }
}
