package dev.sagitta.compute.internal.notation;

import dev.sagitta.core.internal.memory.Buffer;
import org.jspecify.annotations.Nullable;

/// Where the parts of a number such as `12.50e-3` are, after its sign.
///
/// @param point where the whole digits end
/// @param fraction where the decimals start, which is `end` if there are none
/// @param exponent as it is written, or for a huge one still huge
record Numeral(long start, long point, long fraction, long end, long exponent) {
    /// What [#readShort] gives for text that is not its kind.
    static final long NOT_SHORT = -1;

    private static final long HUGE_EXPONENT = 1L << 58;
    private static final int SCALE_BITS = 3;

    /// Reads up to eight bytes of digits and at most one point, as prices and measurements are, without a branch.
    static long readShort(Buffer text, long from, long to) {
        long length = to - from;
        if (length < 1 || length > Long.BYTES) {
            return NOT_SHORT;
        }
        long word = Ascii.digitsAt(text, from, length);
        long others = Ascii.nonDigits(word);
        long lowest = others >>> 7;
        long any = -lowest >> (Long.SIZE - 1);
        // The bytes up to the point move one along, over it.
        long moved = ((lowest << Byte.SIZE) - 1) & any;
        long digits = (word & ~moved) | ((word << Byte.SIZE) & moved);
        long wrong = (others & (others - 1)) | ((word & (lowest * 0xFF)) ^ (lowest * ('.' ^ '0')));
        long scale = (Long.numberOfLeadingZeros(others) >> 3) & 7;
        long lonePoint = any & ((length - 2) >> (Long.SIZE - 1));
        return (wrong | lonePoint) == 0 ? (Ascii.value(digits) << SCALE_BITS) | scale : NOT_SHORT;
    }

    /// Reads 9 to 19 bytes of digits with a point among the first eight, as most doubles are written in full. Gives NaN
    /// for other text, or if the nearest double needs more care.
    static double readUsual(Buffer text, long from, long to) {
        long more = to - from - Long.BYTES;
        if (more < 1 || more > Ascii.LONG_DIGITS + 1 - Long.BYTES) {
            return Double.NaN;
        }
        long head = readShort(text, from, from + Long.BYTES);
        // The last eight bytes and the eight before those, without any that the head has.
        long early = (more - Long.BYTES) & ((Long.BYTES - more) >> (Long.SIZE - 1));
        long middle = ((text.longAt(from + early) ^ Ascii.ZEROS) & ~(-1L >>> (early * Byte.SIZE)));
        long last = (text.longAt(to - Long.BYTES) ^ Ascii.ZEROS) & (-1L << ((early - more) * Byte.SIZE));
        long digits = shortDigits(head) * Ascii.powerOfTen((int) more)
                + Ascii.value(middle) * 100_000_000
                + Ascii.value(last);
        boolean pointed = shortScale(head) > 0 || text.getByte(from + Long.BYTES - 1) == '.';
        return head != NOT_SHORT && pointed && (Ascii.nonDigits(middle) | Ascii.nonDigits(last)) == 0 && digits != 0
                ? NearestFloat.byProduct(digits, (int) -(shortScale(head) + more))
                : Double.NaN;
    }

    static long shortDigits(long read) {
        return read >> SCALE_BITS;
    }

    static int shortScale(long read) {
        return (int) read & ((1 << SCALE_BITS) - 1);
    }

    /// Null unless the whole range is such a number.
    static @Nullable Numeral scan(Buffer text, long from, long to) {
        long point = Ascii.digitsEnd(text, from, to);
        long fraction = Ascii.peek(text, point, to) == '.' ? point + 1 : point;
        long end = Ascii.digitsEnd(text, fraction, to);
        long exponent = end == to ? 0 : exponent(text, end, to);
        boolean hasDigits = point > from || end > fraction;
        return hasDigits && exponent != Long.MIN_VALUE ? new Numeral(from, point, fraction, end, exponent) : null;
    }

    /// All the digits as one number, or -1 if that would have more than 18.
    long digits(Buffer text) {
        long decimals = end - fraction;
        if (point - start > Ascii.LONG_DIGITS || decimals > 2 * Ascii.LONG_DIGITS) {
            return -1;
        }
        long whole = Ascii.number(text, start, point);
        if (decimals > Ascii.LONG_DIGITS) {
            long last = end - Ascii.LONG_DIGITS;
            return (whole | Ascii.number(text, fraction, last)) == 0 ? Ascii.number(text, last, end) : -1;
        }
        return whole < Ascii.powerOfTen(Ascii.LONG_DIGITS - (int) decimals)
                ? whole * Ascii.powerOfTen((int) decimals) + Ascii.number(text, fraction, end)
                : -1;
    }

    /// The power of ten that the last digit counts.
    long lastPower() {
        return exponent - (end - fraction);
    }

    private static long exponent(Buffer text, long mark, long to) {
        int first = Ascii.peek(text, mark + 1, to);
        long start = mark + 1 + Ascii.signLength(first);
        if ((text.getByte(mark) | 0x20) != 'e' || start >= to || Ascii.digitsEnd(text, start, to) != to) {
            return Long.MIN_VALUE;
        }
        long magnitude = 0;
        for (long at = start; at < to; at++) {
            magnitude = Math.min(HUGE_EXPONENT, magnitude * 10 + text.getByte(at) - '0');
        }
        return first == '-' ? -magnitude : magnitude;
    }
}
