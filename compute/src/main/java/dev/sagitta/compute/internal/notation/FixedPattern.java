package dev.sagitta.compute.internal.notation;

import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.values.Civil;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Reads text in which each field of a format has its full width, such as `31/03/2024 17:30`, a word at a time.
///
/// Its places are those of pairs of digits, or [#ABSENT].
record FixedPattern(int length, long perSecond, Word first, Word middle, Word last, Places places) {
    private static final String LETTERS = "YmdHMS";
    private static final int ABSENT = -1;

    /// What the eight bytes at a place must be.
    ///
    /// @param expected the literals, and `'0'` for each digit
    /// @param literals the bits of the bytes that are no digits
    record Word(int place, long expected, long literals) {
        static Word of(ByteBuffer expected, ByteBuffer literals, int place) {
            return new Word(place, expected.getLong(place), literals.getLong(place));
        }

        long faults(Buffer text, long from) {
            long rest = text.longAt(from + place) ^ expected;
            return Ascii.nonDigits(rest) | (rest & literals);
        }
    }

    record Places(int year, int month, int day, int hour, int minute, int second) {}

    /// Null unless the format is one of 8 to 24 bytes, with a whole date, and only numbers for fields.
    static @Nullable FixedPattern of(List<Directive> steps, long perSecond) {
        ByteBuffer expected = ByteBuffer.allocate(4 * steps.size()).order(ByteOrder.LITTLE_ENDIAN);
        ByteBuffer literals = ByteBuffer.allocate(expected.capacity()).order(ByteOrder.LITTLE_ENDIAN);
        int[] at = {ABSENT, ABSENT, ABSENT, ABSENT, ABSENT, ABSENT};
        for (Directive step : steps) {
            int field = LETTERS.indexOf(step.letter());
            if (step.letter() == Directive.LITERAL) {
                literals.put(expected.position(), (byte) -1);
                expected.put(step.literal());
            } else if (field >= 0 && at[field] == ABSENT) {
                at[field] = expected.position();
                expected.put(Ascii.bytes(step.letter() == 'Y' ? "0000" : "00"));
            } else {
                return null;
            }
        }
        int length = expected.position();
        if ((at[0] | at[1] | at[2]) == ABSENT || length > 3 * Long.BYTES) {
            return null;
        }
        return new FixedPattern(
                length,
                perSecond,
                Word.of(expected, literals, 0),
                Word.of(expected, literals, (length - Long.BYTES) / 2),
                Word.of(expected, literals, length - Long.BYTES),
                new Places(at[0], at[1], at[2], at[3], at[4], at[5]));
    }

    /// Whether the text is a sound time of just this form, which is then stored.
    boolean parse(Buffer text, long from, long to, Buffer out, long row) {
        if (to - from != length
                || (first.faults(text, from) | middle.faults(text, from) | last.faults(text, from)) != 0) {
            return false;
        }
        long year = 100 * pair(text, from, places.year()) + pair(text, from, places.year() + 2);
        long month = pair(text, from, places.month());
        long day = pair(text, from, places.day());
        long hour = pair(text, from, places.hour());
        long minute = pair(text, from, places.minute());
        long second = pair(text, from, places.second());
        long ticks = (hour * 3600 + minute * 60 + second) * perSecond;
        return ((23 - hour) | (59 - minute) | (59 - second)) >= 0
                && Civil.exists(year, month, day)
                && Iso.store(Civil.days(year, month, day), ticks, perSecond, out, row) == Parser.Outcome.PARSED;
    }

    private static long pair(Buffer text, long from, int place) {
        return place == ABSENT ? 0 : 10L * text.getByte(from + place) + text.getByte(from + place + 1) - 11 * '0';
    }
}
