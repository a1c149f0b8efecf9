package dev.sagitta.compute.internal.text.scan;

import dev.sagitta.core.internal.memory.Buffer;
import java.util.Arrays;
import java.util.stream.IntStream;

/// Bytes to look for, of which only some bits may count. It is never empty.
public final class Needle {
    public static final Needle NOT_ASCII = highBits(0x80, 0x80);
    public static final Needle CONTINUATION = highBits(0x80, 0xC0);
    /// The first byte of a character outside ASCII.
    public static final Needle LEAD = highBits(0xC0, 0xC0);

    private static final int LONG = 256;

    final byte[] values;
    final byte[] masks;
    final long[] valueWords;
    final long[] maskWords;

    /// A byte matches if it equals its value in the bits of its mask. The values have no other bits.
    public Needle(byte[] values, byte[] masks) {
        this.values = values;
        this.masks = masks;
        valueWords = words(values);
        maskWords = words(masks);
    }

    public static Needle exactly(byte[] bytes) {
        byte[] masks = new byte[bytes.length];
        Arrays.fill(masks, (byte) -1);
        return new Needle(bytes, masks);
    }

    public int length() {
        return values.length;
    }

    /// Zero if it lies at `at`. It may reach past the end of the bytes, and the answer is then arbitrary.
    public long difference(Buffer bytes, long at) {
        long difference = (Characters.word(bytes, at) & maskWords[0]) ^ valueWords[0];
        for (int i = 1; i < valueWords.length && difference == 0; i++) {
            difference = (Characters.word(bytes, at + (long) i * Long.BYTES) & maskWords[i]) ^ valueWords[i];
        }
        return difference;
    }

    /// Whether it is so long that comparing it at every position could take too long, and [#markLong] can serve.
    boolean isLong() {
        return values.length > LONG && IntStream.range(0, masks.length).allMatch(at -> masks[at] == -1);
    }

    /// Sets a bit wherever it starts, and reads each byte once: the search of Knuth, Morris and Pratt.
    void markLong(Buffer bytes, long size, Buffer marks) {
        int[] borders = new int[values.length + 1];
        for (int at = 1; at < values.length; at++) {
            borders[at + 1] = extended(borders[at], values[at], borders);
        }
        int matched = 0;
        for (long at = 0; at < size; at++) {
            matched = extended(matched, bytes.getByte(at), borders);
            if (matched == values.length) {
                long start = at + 1 - matched;
                marks.setLong(start >>> 6, marks.getLong(start >>> 6) | 1L << start);
                matched = borders[matched];
            }
        }
    }

    private int extended(int matched, byte next, int[] borders) {
        int length = matched;
        while (length > 0 && values[length] != next) {
            length = borders[length];
        }
        return values[length] == next ? length + 1 : 0;
    }

    private static Needle highBits(int value, int mask) {
        return new Needle(new byte[] {(byte) value}, new byte[] {(byte) mask});
    }

    private static long[] words(byte[] bytes) {
        long[] words = new long[Math.ceilDiv(bytes.length, Long.BYTES)];
        for (int i = 0; i < bytes.length; i++) {
            words[i / Long.BYTES] |= (bytes[i] & 0xFFL) << (i % Long.BYTES * Byte.SIZE);
        }
        return words;
    }
}
