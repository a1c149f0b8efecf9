package dev.sagitta.compute.internal.hash;

import static java.util.Objects.requireNonNull;

import dev.sagitta.compute.internal.run.ByteRows;
import dev.sagitta.compute.internal.run.Signs;
import dev.sagitta.compute.internal.run.Words;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Bitmap;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Scope;
import java.util.SplittableRandom;
import java.util.function.LongConsumer;
import java.util.stream.LongStream;

/// The keys of a block of rows, as words and hashes. Each step is a short loop of its own over the block.
///
/// A byte string of up to 15 bytes is those bytes, then zeros, then its size. A longer one is where it starts in
/// [#bytes], then its size with the sign bit set.
final class KeyBlock {
    private static final int PAIR = 2 * Long.BYTES;
    private static final int SIZE_SHIFT = Long.SIZE - Byte.SIZE;
    private static final long[] FIRST_MASKS = masks(0);
    private static final long[] SECOND_MASKS = masks(Long.BYTES);
    // Results never depend on the seed, and keys cannot be chosen beforehand so that they collide.
    private static final long SEED = new SplittableRandom().nextLong();
    private static final long OTHER_SEED = new SplittableRandom().nextLong();
    private static final long FIRST_FACTOR = 0x9E3779B97F4A7C15L;
    private static final long SECOND_FACTOR = 0xC2B2AE3D27D4EB4FL;
    private static final long LAST_FACTOR = 0xD6E8FEB86659FD93L;

    final long[] first;
    final long[] second;
    final long[] hashes;
    final int[] ids;
    /// The rows that are long byte strings.
    final int[] longRows;
    /// Room to list the rows that need a longer search.
    final int[] awayRows;

    int count;
    int longCount;
    /// Whether the two words of each key have no bits in common, and so fit one.
    boolean narrow;
    Buffer bytes = Buffer.EMPTY;
    Bitmap valid = Bitmap.ALL_SET;

    private final KeyForm form;
    private final long[] starts;

    KeyBlock(KeyForm form, long mostRows) {
        int rows = (int) Math.min(mostRows, Words.BLOCK);
        this.form = form;
        narrow = form.words() == 1;
        first = new long[rows];
        second = new long[rows];
        hashes = new long[rows];
        ids = new int[rows];
        awayRows = new int[rows];
        longRows = new int[form.spans() ? rows : 0];
        starts = new long[form.spans() ? rows + 1 : 0];
    }

    /// Loads each block of plain rows in turn, and tells `each` the row at which it starts.
    void forEach(ArrayData rows, LongConsumer each) {
        try (Scope scratch = Scope.open()) {
            ByteRows spans = form.words() == 2 ? ByteRows.of(rows, scratch) : null;
            Words words = spans == null ? Words.of(rows.type()) : null;
            for (long from = 0; from < rows.length(); from += count) {
                count = (int) Math.min(first.length, rows.length() - from);
                valid = rows.valid().from(from);
                if (spans == null) {
                    requireNonNull(words).read(rows, from, count, first);
                    form.unifyFloats(first, count);
                } else if (form.spans()) {
                    loadSpans(spans, from, scratch);
                } else {
                    loadPairs(spans.data(), from);
                }
                each.accept(from);
            }
        }
    }

    /// Loads keys that a table has stored.
    void loadStored(Buffer keys, long from, int rows, Buffer longBytes) {
        count = rows;
        valid = Bitmap.ALL_SET;
        bytes = longBytes;
        narrow = form.words() == 1;
        longCount = 0;
        if (form.words() == 1) {
            keys.getLongs(from, first, 0, rows);
        } else {
            loadPairs(keys, from);
        }
        for (int i = 0; form.spans() && i < rows; i++) {
            longRows[longCount] = i;
            longCount += (int) Signs.bit(second[i]);
        }
    }

    /// The bytes in a long string, given its second word.
    static long longSize(long second) {
        return second & Long.MAX_VALUE;
    }

    /// Whether a long row has the bytes that start at `start` in `other`.
    boolean hasBytes(int row, Buffer other, long start) {
        long own = first[row];
        long last = longSize(second[row]) - PAIR;
        long differs = difference(bytes, own, other, start) | difference(bytes, own + last, other, start + last);
        for (long at = PAIR; at < last; at += PAIR) {
            differs |= difference(bytes, own + at, other, start + at);
        }
        return differs == 0;
    }

    private static long difference(Buffer left, long i, Buffer right, long j) {
        return (left.longAt(i) ^ right.longAt(j)) | (left.longAt(i + Long.BYTES) ^ right.longAt(j + Long.BYTES));
    }

    private void loadPairs(Buffer values, long from) {
        for (int i = 0; i < count; i++) {
            first[i] = values.getLong(2 * (from + i));
            second[i] = values.getLong(2 * (from + i) + 1);
        }
    }

    private void loadSpans(ByteRows spans, long from, Scope scratch) {
        spans.starts(from, count, starts);
        bytes = spans.data();
        if (starts[count] + PAIR > bytes.size()) {
            padBytes(scratch);
        }
        longCount = 0;
        narrow = loadFirstWords(bytes, starts, count, first, second) < Long.BYTES;
        if (!narrow) {
            loadSecondWords();
        }
        for (int k = 0; k < longCount; k++) {
            int row = longRows[k];
            first[row] = starts[row];
            second[row] = (starts[row + 1] - starts[row]) | Long.MIN_VALUE;
        }
    }

    /// Near the end of a buffer, a copy lets the loops read whole words.
    private void padBytes(Scope scratch) {
        long base = starts[0];
        Buffer padded = scratch.allocate(starts[count] - base + PAIR);
        bytes.copyTo(base, padded, 0, starts[count] - base);
        bytes = padded;
        for (int i = 0; i <= count; i++) {
            starts[i] -= base;
        }
    }

    /// Returns the bits that any size has.
    private static long loadFirstWords(Buffer bytes, long[] starts, int count, long[] first, long[] second) {
        long sizes = 0;
        for (int i = 0; i < count; i++) {
            long size = starts[i + 1] - starts[i];
            first[i] = bytes.longAt(starts[i]) & FIRST_MASKS[(int) size & (PAIR - 1)];
            second[i] = size << SIZE_SHIFT;
            sizes |= size;
        }
        return sizes;
    }

    private void loadSecondWords() {
        Buffer data = bytes;
        int found = 0;
        for (int i = 0; i < count; i++) {
            long size = starts[i + 1] - starts[i];
            second[i] |= data.longAt(starts[i] + Long.BYTES) & SECOND_MASKS[(int) size & (PAIR - 1)];
            longRows[found] = i;
            found += (int) Signs.bit(PAIR - 1 - size);
        }
        longCount = found;
    }

    /// Hashes one row that is no long string.
    void hash(int row) {
        hashes[row] = form.words() == 1 ? hashOf(first[row]) : hashOf(first[row], second[row]);
    }

    void hash() {
        if (form.words() == 1) {
            hashWords(first, count, hashes);
        } else {
            hashPairs(first, second, count, hashes);
        }
        for (int k = 0; k < longCount; k++) {
            int row = longRows[k];
            hashes[row] = hashBytes(bytes, first[row], longSize(second[row]));
        }
    }

    /// One multiplication alone would crowd some strides together.
    private static long hashOf(long word) {
        long mixed = (word ^ SEED) * FIRST_FACTOR;
        return (mixed ^ mixed >>> Integer.SIZE) * LAST_FACTOR;
    }

    private static long hashOf(long first, long second) {
        long mixed = (first ^ SEED) * FIRST_FACTOR;
        mixed = (mixed ^ mixed >>> Integer.SIZE ^ second) * SECOND_FACTOR;
        return (mixed ^ mixed >>> Integer.SIZE) * LAST_FACTOR;
    }

    /// The JIT turns these loops into vector code.
    private static void hashWords(long[] words, int count, long[] hashes) {
        for (int i = 0; i < count; i++) {
            hashes[i] = hashOf(words[i]);
        }
    }

    private static void hashPairs(long[] first, long[] second, int count, long[] hashes) {
        for (int i = 0; i < count; i++) {
            hashes[i] = hashOf(first[i], second[i]);
        }
    }

    private static long hashBytes(Buffer bytes, long start, long size) {
        long last = start + size - PAIR;
        long hash = fold(bytes, start, OTHER_SEED + size);
        for (long at = start + PAIR; at < last; at += PAIR) {
            hash = fold(bytes, at, hash);
        }
        hash = fold(bytes, last, hash);
        return (hash ^ hash >>> Integer.SIZE) * LAST_FACTOR;
    }

    private static long fold(Buffer bytes, long at, long hash) {
        long left = bytes.longAt(at) ^ SEED;
        long right = bytes.longAt(at + Long.BYTES) ^ hash;
        return Math.unsignedMultiplyHigh(left, right) ^ left * right;
    }

    /// For each size below 16, the bits of the word at `skipped` that a string of that size fills.
    private static long[] masks(int skipped) {
        return LongStream.range(0, PAIR)
                .map(size -> Bitmap.lowBits(Math.max(0, size - skipped) * Byte.SIZE))
                .toArray();
    }
}
