package dev.sagitta.compute.internal.notation;

import dev.sagitta.compute.internal.notation.Parser.Outcome;
import dev.sagitta.compute.internal.run.Signs;
import dev.sagitta.core.internal.data.Bitmap;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.values.Civil;

/// The parts of ISO 8601 dates and times. A reader gives its value, or one of the failures that [#failed] knows.
final class Iso {
    static final long MALFORMED = Long.MIN_VALUE;
    static final long NO_SUCH_TIME = MALFORMED + 1;
    static final long TOO_PRECISE = MALFORMED + 2;

    private static final int DATE_LENGTH = 10;
    private static final int LONGEST_YEAR = 12;
    // No count of seconds reaches a later year.
    private static final long LAST_YEAR = 300_000_000_000L;
    private static final long SEPARATORS = 0x00_00_01_00_00_01_00_00L;

    private static final long MIDNIGHT = Ascii.ZEROS + (':' - '0') * SEPARATORS;

    private Iso() {}

    static boolean failed(long read) {
        return read <= TOO_PRECISE;
    }

    static Outcome outcome(long failure) {
        return failure == MALFORMED
                ? Outcome.MALFORMED
                : failure == NO_SUCH_TIME ? Outcome.NO_SUCH_TIME : Outcome.TOO_PRECISE;
    }

    /// Where a date that starts at `from` ends, which may be past `to`.
    static long dateEnd(Buffer text, long from, long to) {
        if (Ascii.peek(text, from + 4, to) == '-') {
            return from + DATE_LENGTH;
        }
        return Math.max(from + 4, Ascii.digitsEnd(text, from + 1, to)) + DATE_LENGTH - 4;
    }

    /// The days of `YYYY-MM-DD`, where a year may have a sign and more digits.
    static long days(Buffer text, long from, long end) {
        int first = text.getByte(from);
        long start = from + Ascii.signLength(first);
        long lastEight = end - Long.BYTES;
        long fields = threePairs(text.longAt(lastEight), '-');
        long centuries = end - start == DATE_LENGTH
                ? pair(text, start)
                : end - start < DATE_LENGTH || lastEight - start > LONGEST_YEAR
                        ? -1
                        : Ascii.number(text, start, lastEight);
        long magnitude = centuries * 100 + (fields & 0xFF);
        if ((fields | centuries) < 0 || magnitude > LAST_YEAR) {
            return MALFORMED;
        }
        long year = first == '-' ? -magnitude : magnitude;
        long month = (fields >> 24) & 0xFF;
        long day = fields >> 48;
        return Civil.exists(year, month, day) ? Civil.days(year, month, day) : NO_SUCH_TIME;
    }

    /// Where a time of day that starts at `from` ends, which may be past `to`.
    static long clockEnd(Buffer text, long from, long to) {
        if (Ascii.peek(text, from + 2, to) != ':') {
            return from + 2;
        }
        if (Ascii.peek(text, from + 5, to) != ':') {
            return from + 5;
        }
        int mark = Ascii.peek(text, from + 8, to);
        return mark == '.' || mark == ',' ? Ascii.digitsEnd(text, from + 9, to) : from + 8;
    }

    /// The ticks since midnight of `hh`, `hh:mm`, `hh:mm:ss` or that with decimals.
    static long clock(Buffer text, long from, long end, long perSecond, boolean exact) {
        long given = Bitmap.lowBits((end - from) * Byte.SIZE);

        long fields = threePairs((text.paddedLongAt(from) & given) | (MIDNIGHT & ~given), ':');
        if (fields < 0 || end - from == 9) {
            return MALFORMED;
        }
        long hour = fields & 0xFF;
        long minute = (fields >> 24) & 0xFF;
        long second = fields >> 48;
        if (hour > 23 || minute > 59 || second > 59) {
            return NO_SUCH_TIME;
        }
        long fraction = end - from > 9 ? fraction(text, from + 9, end, perSecond, exact) : 0;
        return failed(fraction) ? fraction : (hour * 3600 + minute * 60 + second) * perSecond + fraction;
    }

    /// The ticks of the decimals of a second, which are all digits.
    static long fraction(Buffer text, long from, long to, long perSecond, boolean exact) {
        int kept = Long.numberOfTrailingZeros(perSecond);
        long end = Math.min(to, from + kept);
        for (long at = end; exact && at < to; at++) {
            if (text.getByte(at) != '0') {
                return TOO_PRECISE;
            }
        }
        return Ascii.number(text, from, end) * Ascii.powerOfTen(kept - (int) (end - from));
    }

    /// Where an offset that starts at `from` ends.
    static long offsetEnd(Buffer text, long from, long to) {
        int first = Ascii.peek(text, from, to);
        if (Ascii.signLength(first) == 0) {
            return first < 0 ? from : from + 1;
        }
        long end = from + 1;
        for (int field = 0; field < 3; field++) {
            long start = field > 0 && Ascii.peek(text, end, to) == ':' ? end + 1 : end;
            end = start + 2 <= to && pair(text, start) >= 0 ? start + 2 : end;
        }
        return end;
    }

    /// The seconds east of `Z`, `+hh`, `+hhmm` or `+hhmmss`, with or without colons, up to its [#offsetEnd].
    static long offset(Buffer text, long from, long end) {
        if (end - from < 3) {
            return (Ascii.peek(text, from, end) | 0x20) == 'z' ? 0 : MALFORMED;
        }
        long seconds = 0;
        long at = from + 1;
        for (long unit = 3600; at < end; unit /= 60, at += 2) {
            at += text.getByte(at) == ':' ? 1 : 0;
            long field = pair(text, at);
            if (field > (unit == 3600 ? 23 : 59)) {
                return NO_SUCH_TIME;
            }
            seconds += field * unit;
        }
        return text.getByte(from) == '-' ? -seconds : seconds;
    }

    /// As [#offset], for a sound `+hhmm` or `+hh:mm` that ends at least eight bytes into the text. Others are
    /// malformed.
    static long usualOffset(Buffer text, long from, long end) {
        long word = text.longAt(end - Long.BYTES);
        long length = end - from;
        long signed = word >>> (-length * Byte.SIZE);
        long hours = length == 6 ? (signed >>> Byte.SIZE) & 0xFF_FFFF : ((signed >>> Byte.SIZE) & 0xFFFF) | (':' << 16);
        long fields = threePairs(hours | (word >>> 48 << 24) | (MIDNIGHT & (-1L << 40)), ':');
        long hour = fields & 0xFF;
        long minute = (fields >> 24) & 0xFF;
        long sign = Ascii.signMask((int) signed);
        boolean sound = (length == 5 || length == 6) && Ascii.signLength((int) signed) == 1 && hour < 24 && minute < 60;
        return sound ? ((hour * 3600 + minute * 60) ^ sign) - sign : MALFORMED;
    }

    /// Stores the count of a day's start plus `ticks`, which may be negative, unless it overflows.
    static Outcome store(long days, long ticks, long perSecond, Buffer out, long row) {
        long perDay = perSecond * Civil.SECONDS_PER_DAY;
        long start = days * perDay;
        long count = start + ticks;
        long high = Math.multiplyHigh(days, perDay) + (ticks >> (Long.SIZE - 1)) + Signs.bit(Signs.below(count, start));
        out.setLong(row, count);
        return high == count >> (Long.SIZE - 1) ? Outcome.PARSED : Outcome.OUT_OF_RANGE;
    }

    private static long pair(Buffer text, long at) {
        int tens = text.getByte(at) - '0';
        int ones = text.getByte(at + 1) - '0';
        return (tens | ones | (9 - tens) | (9 - ones)) < 0 ? -1 : 10 * tens + ones;
    }

    /// The numbers of `12-34-56` in the bytes 0, 3 and 6 of a word, or -1.
    private static long threePairs(long word, char separator) {
        long digits = word ^ (Ascii.ZEROS + (separator - '0') * SEPARATORS);
        boolean sound = (Ascii.nonDigits(digits) | (digits & (0xFF * SEPARATORS))) == 0;
        return sound ? (digits * 10 + (digits >>> Byte.SIZE)) & 0x00_FF_00_00_FF_00_00_FFL : -1;
    }
}
