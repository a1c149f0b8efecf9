package dev.sagitta.compute.internal.notation;

import dev.sagitta.core.internal.memory.Buffer;
import java.nio.charset.StandardCharsets;
import java.util.stream.LongStream;

/// Digits, signs and words in bytes, read up to eight at a time.
public final class Ascii {
    public static final long EACH_BYTE = 0x0101010101010101L;
    public static final long ZEROS = '0' * EACH_BYTE;
    /// Every number of this many digits fits a long.
    static final int LONG_DIGITS = 18;

    private static final long[] POWERS_OF_TEN =
            LongStream.iterate(1, power -> power * 10).limit(LONG_DIGITS + 1).toArray();

    private Ascii() {}

    /// For an exponent from 0 to 18.
    public static long powerOfTen(int exponent) {
        return POWERS_OF_TEN[exponent];
    }

    /// The byte at `at`, or -1 from `to` on.
    public static int peek(Buffer text, long at, long to) {
        return at < to ? text.getByte(at) & 0xFF : -1;
    }

    public static boolean isDigit(int character) {
        return character >= '0' && character <= '9';
    }

    public static boolean isSpace(int character) {
        return character == ' ' || (character >= '\t' && character <= '\r');
    }

    public static long skipSpace(Buffer text, long from, long to) {
        long at = from;
        while (isSpace(peek(text, at, to))) {
            at++;
        }
        return at;
    }

    /// Where the range ends without its white space.
    public static long trimEnd(Buffer text, long from, long to) {
        long end = to;
        while (end > from && isSpace(text.getByte(end - 1))) {
            end--;
        }
        return end;
    }

    /// 1 for a plus or a minus, or else 0.
    public static int signLength(int character) {
        return (((character - '+') & 0xFD) - 1) >>> (Integer.SIZE - 1);
    }

    /// -1 for a minus, or else 0.
    public static long signMask(int character) {
        return (((character & 0xFF) ^ '-') - 1L) >> (Long.SIZE - 1);
    }

    /// Whether the bytes at `from` are `word`, with ASCII letters in either case.
    public static boolean startsWith(Buffer text, long from, long to, byte[] word) {
        boolean same = to - from >= word.length;
        for (int i = 0; same && i < word.length; i++) {
            int lower = word[i] | 0x20;
            int given = text.getByte(from + i);
            same = (lower >= 'a' && lower <= 'z') ? (given | 0x20) == lower : given == word[i];
        }
        return same;
    }

    static boolean isWord(Buffer text, long from, long to, byte[] word) {
        return to - from == word.length && startsWith(text, from, to, word);
    }

    public static byte[] bytes(String word) {
        return word.getBytes(StandardCharsets.UTF_8);
    }

    /// The `count` bytes at `from`, 1 to 8, less `'0'` each, at the high end of a word that starts with zeros.
    static long digitsAt(Buffer text, long from, long count) {
        return (text.paddedLongAt(from) ^ ZEROS) << (-count * Byte.SIZE);
    }

    /// The high bit of each byte that is not a digit, among bytes less `'0'`. Bytes after one past ASCII may be wrong.
    public static long nonDigits(long digits) {
        return (digits | (digits + 0x76 * EACH_BYTE)) & (EACH_BYTE << 7);
    }

    /// Eight digits, the first in the lowest byte, as a number: pairs, then fours, then all.
    static long value(long digits) {
        long pairs = ((digits * (10 * 256 + 1)) >>> 8) & 0x00FF00FF00FF00FFL;
        long fours = ((pairs * (100 * 65_536 + 1)) >>> 16) & 0x0000FFFF0000FFFFL;
        return (fours * (10_000 * (1L << 32) + 1)) >>> 32;
    }

    /// Where the digits that start at `from` end.
    public static long digitsEnd(Buffer text, long from, long to) {
        long at = from;
        long others = 0;
        for (; at < to && others == 0; at += Long.numberOfTrailingZeros(others) >> 3) {
            others = nonDigits(text.paddedLongAt(at) ^ ZEROS);
        }
        return Math.min(at, to);
    }

    /// The value of up to 18 digits, or -1 if one of the bytes is not a digit.
    static long number(Buffer text, long from, long to) {
        if (to == from) {
            return 0;
        }
        long first = ((to - from - 1) & 7) + 1;
        long digits = digitsAt(text, from, first);
        long others = nonDigits(digits);
        long value = value(digits);
        for (long at = from + first; at < to; at += Long.BYTES) {
            digits = text.longAt(at) ^ ZEROS;
            others |= nonDigits(digits);
            value = value * 100_000_000 + value(digits);
        }
        return others == 0 ? value : -1;
    }
}
