package dev.sagitta.text.internal.values;

import dev.sagitta.compute.internal.notation.Ascii;
import dev.sagitta.core.internal.memory.Buffer;

/// Numbers with marks between thousands, or with a decimal comma.
enum NumberSpelling implements Spelling {
    /// `1,234.5`
    POINT('.', ','),
    /// `1.234,5`
    COMMA(',', '.'),
    /// Only `1234`. No byte is its mark.
    WHOLE(Character.MAX_VALUE, ','),
    /// Only `1,234`, which is either.
    ONE_COMMA('.', ','),
    /// Only `1,234` and `1.234`.
    ONE_MARK('.', ',');

    private static final int GROUP = 3;
    private static final int ADDRESS_LENGTH = 15;
    private static final byte[] MINUS = Ascii.bytes("\u2212");
    private static final byte[][] SPACES = {
        Ascii.bytes("\u00a0"), Ascii.bytes("\u202f"), Ascii.bytes("'"), Ascii.bytes("\u2019")
    };

    private final char decimalMark;
    private final char groupMark;

    NumberSpelling(char decimalMark, char groupMark) {
        this.decimalMark = decimalMark;
        this.groupMark = groupMark;
    }

    @Override
    public char decimalMark() {
        return decimalMark;
    }

    @Override
    public boolean keepsPlain() {
        return this != COMMA && this != WHOLE;
    }

    @Override
    public int rewrite(Buffer text, long from, long to, Buffer out) {
        int length = 0;
        long start = from;
        if (Ascii.signLength(text.getByte(from)) == 1 || Ascii.startsWith(text, from, to, MINUS)) {
            out.setByte(length++, text.getByte(from) < 0 ? (byte) '-' : text.getByte(from));
            start += text.getByte(from) < 0 ? MINUS.length : 1;
        }
        long at = Ascii.digitsEnd(text, start, to);
        boolean mayGroup = at > start && at - start <= GROUP && text.getByte(start) != '0';
        boolean oneMark = this == ONE_COMMA || this == ONE_MARK;
        boolean hasOneMark = oneMark && mayGroup && to == at + 1 + GROUP && isLoneMark(text.getByte(at));
        if (this == WHOLE ? at < to : oneMark != hasOneMark) {
            return 0;
        }
        length = copy(text, start, at, out, length);
        boolean spaced = false;
        for (int mark; mayGroup && (mark = oneMark && at < to ? 1 : markLength(text, at, to)) > 0; at += mark + GROUP) {
            if (Ascii.digitsEnd(text, at + mark, to) != at + mark + GROUP) {
                return 0;
            }
            spaced |= text.getByte(at) == ' ';
            length = copy(text, at + mark, at + mark + GROUP, out, length);
        }
        boolean hasDecimals = Ascii.peek(text, at, to) == decimalMark;
        if (hasDecimals) {
            out.setByte(length++, (byte) '.');
            at++;
        }
        // Without decimals, digits with plain spaces may be a phone number, and four groups with points an address.
        boolean address = this == COMMA && to - start == ADDRESS_LENGTH && text.getByte(start + GROUP) == '.';
        return ((spaced || address) && !hasDecimals) || (!hasDecimals && Ascii.peek(text, at, to) == '.')
                ? 0
                : copy(text, at, to, out, length);
    }

    private boolean isLoneMark(int character) {
        return character == ',' || (character == '.' && this == ONE_MARK);
    }

    private int markLength(Buffer text, long at, long to) {
        int first = Ascii.peek(text, at, to);
        if (first == groupMark || first == ' ') {
            return 1;
        }
        for (int i = 0; first != decimalMark && i < SPACES.length; i++) {
            if (Ascii.startsWith(text, at, to, SPACES[i])) {
                return SPACES[i].length;
            }
        }
        return 0;
    }

    private static int copy(Buffer text, long from, long to, Buffer out, int landing) {
        for (long at = from; at < to; at++) {
            out.setByte(landing + at - from, text.getByte(at));
        }
        return landing + (int) (to - from);
    }
}
