package dev.sagitta.compute.internal.text.scan;

import dev.sagitta.core.internal.memory.Buffer;

/// Reads and steps over UTF-8 in the bytes of [Strings]. Invalid bytes give some answer, and never a failure.
public final class Characters {
    public static final long HIGH_BITS = 0x8080808080808080L;

    /// The code points below this take at most two bytes. They include most alphabets.
    public static final int PAIRS = 0x800;

    private Characters() {}

    /// The eight bytes from `at`. Those past the buffer's end are arbitrary.
    public static long word(Buffer bytes, long at) {
        long from = Math.min(at, bytes.size() - Long.BYTES);
        return bytes.longAt(from) >>> ((at - from) * Byte.SIZE);
    }

    /// The eight bytes before `at`. Those before the buffer's start are arbitrary.
    public static long wordBefore(Buffer bytes, long at) {
        long to = Math.max(at, Long.BYTES);
        return bytes.longAt(to - Long.BYTES) << ((to - at) * Byte.SIZE);
    }

    public static boolean isContinuation(int signedByte) {
        return signedByte < (byte) 0xC0;
    }

    public static boolean startsPair(int lead) {
        return (lead & 0xE0) == 0xC0;
    }

    /// The code point of two bytes.
    public static int pair(int lead, int second) {
        return (lead & 0x1F) << 6 | (second & 0x3F);
    }

    /// The bytes in a character that starts with the lowest byte of `lead`.
    public static int size(int lead) {
        return (int) (0x4322_1111_1111_1111L >>> (lead >> 2 & 0x3C)) & 0xF;
    }

    public static int codePointAt(Buffer bytes, long at) {
        int word = (int) word(bytes, at);
        int size = size(word);
        int bits = (word & 0xFF >> size) << 18 | (word << 4 & 0x3F000) | (word >> 10 & 0xFC0) | (word >> 24 & 0x3F);
        return Math.min(Character.MAX_CODE_POINT, bits >> (24 - 6 * size));
    }

    /// A character's bytes, the first one lowest.
    public static int encode(int codePoint) {
        if (codePoint < 0x80) {
            return codePoint;
        }
        int size = codePoint < 0x800 ? 2 : codePoint < 0x10000 ? 3 : 4;
        int encoded = 0;
        int rest = codePoint;
        for (int i = 1; i < size; i++, rest >>= 6) {
            encoded = (encoded | 0x80 | (rest & 0x3F)) << Byte.SIZE;
        }
        return encoded | (0xF00 >> size & 0xFF) | rest;
    }

    /// Where the character that ends at `at` starts.
    public static long previous(Buffer bytes, long start, long at) {
        long before = at - 1;
        while (before > start && isContinuation(bytes.getByte(before))) {
            before--;
        }
        return before;
    }

    /// The position `count` characters after `from`, or `end` if that comes first.
    public static long forward(Buffer bytes, long from, long end, long count) {
        if (count == 0 || count >= end - from) {
            return count == 0 ? from : end;
        }
        long left = count;
        for (long at = from; at < end; at += Long.BYTES) {
            long leads = leads(word(bytes, at));
            if (left < Long.bitCount(leads)) {
                return Math.min(end, at + nth(leads, left));
            }
            left -= Long.bitCount(leads);
        }
        return end;
    }

    /// The position `count` characters before `from`, or `start` if that comes first. `count` is at least 1.
    public static long back(Buffer bytes, long start, long from, long count) {
        long left = count - 1;
        for (long at = from; at > start; at -= Long.BYTES) {
            long leads = leads(Long.reverseBytes(wordBefore(bytes, at)));
            if (left < Long.bitCount(leads)) {
                return Math.max(start, at - 1 - nth(leads, left));
            }
            left -= Long.bitCount(leads);
        }
        return start;
    }

    /// The high bit of each byte that starts a character.
    private static long leads(long word) {
        return (~word | word << 1) & HIGH_BITS;
    }

    /// Which byte holds the lead that has `index` leads before it: as many as have no more than that up to them.
    private static int nth(long leads, long index) {
        long ones = HIGH_BITS >>> 7;
        return Long.bitCount(((index * ones | HIGH_BITS) - (leads >>> 7) * ones) & HIGH_BITS);
    }
}
