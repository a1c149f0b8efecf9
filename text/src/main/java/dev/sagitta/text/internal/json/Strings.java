package dev.sagitta.text.internal.json;

import dev.sagitta.compute.internal.notation.Ascii;
import dev.sagitta.core.internal.memory.Buffer;

/// The escapes in JSON's strings.
final class Strings {
    private static final String LETTERS = "\"\\/bfnrt";
    private static final String MEANINGS = "\"\\/\b\f\n\r\t";
    private static final int UNIT_LENGTH = 6;

    private Strings() {}

    /// The length of the escape at `at`, or 0 if it is none, or half a character.
    static int escapeLength(Buffer text, int at) {
        if (text.getByte(at + 1L) != 'u') {
            return LETTERS.indexOf(text.getByte(at + 1L)) < 0 ? 0 : 2;
        }
        int unit = unit(text, at);
        if (unit >= 0 && Character.isHighSurrogate((char) unit)) {
            return Character.isLowSurrogate((char) unit(text, at + UNIT_LENGTH)) ? 2 * UNIT_LENGTH : 0;
        }
        return unit < 0 || Character.isLowSurrogate((char) unit) ? 0 : UNIT_LENGTH;
    }

    /// Copies a string whose escapes are sound, without them. Returns where the copy ends.
    static int unescape(Buffer text, int from, int to, int start) {
        int landing = start;
        for (int at = from; at < to; ) {
            long word = text.longAt(at);
            long different = word ^ ('\\' * Ascii.EACH_BYTE);
            long slashes = (different - Ascii.EACH_BYTE) & ~different & (Ascii.EACH_BYTE << 7);
            int plain = Math.min(Long.numberOfTrailingZeros(slashes) >> 3, to - at);
            text.setLongAt(landing, word);
            at += plain;
            landing += plain;
            if (plain == Long.BYTES || at == to) {
                continue;
            }
            if (text.getByte(at + 1L) != 'u') {
                text.setByte(landing++, (byte) MEANINGS.charAt(LETTERS.indexOf(text.getByte(at + 1L))));
                at += 2;
                continue;
            }
            char unit = (char) unit(text, at);
            boolean pair = Character.isHighSurrogate(unit);
            landing =
                    put(pair ? Character.toCodePoint(unit, (char) unit(text, at + UNIT_LENGTH)) : unit, text, landing);
            at += pair ? 2 * UNIT_LENGTH : UNIT_LENGTH;
        }
        return landing;
    }

    /// The number in a `u` escape, or -1.
    private static int unit(Buffer text, int at) {
        int unit = text.getByte(at) == '\\' && text.getByte(at + 1L) == 'u' ? 0 : -1;
        for (long digit = at + 2L; digit < at + UNIT_LENGTH; digit++) {
            unit = (unit << 4) | Character.digit(text.getByte(digit), 16);
        }
        return Math.max(unit, -1);
    }

    private static int put(int character, Buffer text, int landing) {
        int more = character < 0x80 ? 0 : character < 0x800 ? 1 : character < 0x1_0000 ? 2 : 3;
        text.setByte(landing, (byte) (more == 0 ? character : (0xFF80 >> more) | (character >> (6 * more))));
        for (int i = 1; i <= more; i++) {
            text.setByte((long) landing + i, (byte) (0x80 | ((character >> (6 * (more - i))) & 0x3F)));
        }
        return landing + 1 + more;
    }
}
