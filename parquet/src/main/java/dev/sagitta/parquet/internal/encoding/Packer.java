package dev.sagitta.parquet.internal.encoding;

import dev.sagitta.core.internal.memory.Buffer;

/// Packs numbers into bits, lowest first.
final class Packer {
    private Packer() {}

    /// Appends a multiple of eight numbers that each fit `width` bits. It overwrites them.
    static void pack(long[] numbers, int from, int count, int width, Output out) {
        int length = count;
        int bits = width;
        // Neighbours join while they fit a word, as fewer steps then wait for each other.
        for (; bits > 0 && bits <= Integer.SIZE && length % 2 == 0; length /= 2, bits *= 2) {
            for (int i = 0; i < length / 2; i++) {
                numbers[from + i] = numbers[from + 2 * i] | numbers[from + 2 * i + 1] << bits;
            }
        }
        if (bits > 0) {
            write(numbers, from, from + length, bits, out.next((long) count * width / Byte.SIZE));
        }
    }

    private static void write(long[] numbers, int from, int to, int width, Buffer out) {
        long pending = 0;
        long position = 0;
        for (int i = from; i < to; i++) {
            long next = position + width;
            pending |= numbers[i] << position;
            out.setLong(position >>> 6, pending);
            long full = (position >>> 6) - (next >>> 6);
            pending = (pending & ~full) | (numbers[i] >>> 1 >>> ~position & full);
            position = next;
        }
        out.setLong(position >>> 6, pending);
    }
}
