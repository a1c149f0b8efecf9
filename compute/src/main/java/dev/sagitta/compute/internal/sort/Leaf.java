package dev.sagitta.compute.internal.sort;

import dev.sagitta.core.internal.memory.Buffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/// Sorts ranges that fit in cache to the end, on one thread, in arrays that it reuses.
final class Leaf {
    private static final int PLACE_BITS = 16;
    static final int MOST_ROWS = 1 << PLACE_BITS;
    private static final int FEW_ROWS = 24;
    private static final int MOST_DIGIT_BITS = 11;
    private static final int MOST_PASSES = 3;
    private static final int STACKED = 3;

    private final Sorter sorter;
    private final KeyWords[] keys;
    private long[] rows = {};
    private long[] words = {};
    // Each is the top digits of a word, then the word's place in its run.
    private long[] items = {};
    private long[] spare = {};
    private int[] counts = {};
    // The runs left to sort: their bounds, their key and whether its words are read, and its depth.
    private long[] stack = new long[16 * STACKED];
    private int stacked;
    private long origin;

    Leaf(Sorter sorter) {
        this.sorter = sorter;
        this.keys = sorter.keys;
    }

    /// Sorts the rows at the start of `source` into their places in the order. Their first words may be known.
    void sort(Sorter.Range range, Buffer source, @Nullable Buffer firstWords) {
        int count = (int) range.length();
        if (count > rows.length) {
            int room = Math.min(MOST_ROWS, Math.max(count, 2 * rows.length));
            rows = new long[room];
            words = new long[room];
            items = new long[room];
            spare = new long[room];
        }
        origin = range.from();
        source.getLongs(0, rows, 0, count);
        if (firstWords != null) {
            firstWords.getLongs(0, words, 0, count);
        }
        push(0, count, range.key(), range.depth(), firstWords != null);
        while (stacked > 0) {
            stacked -= STACKED;
            int from = (int) (stack[stacked] >>> Integer.SIZE);
            int to = (int) stack[stacked];
            int key = (int) (stack[stacked + 1] >> 1);
            long depth = stack[stacked + 2];
            if ((stack[stacked + 1] & 1) == 0) {
                keys[key].read(rows, from, to, depth, words);
            }
            sortRun(from, to, key, depth);
        }
        sorter.order.setLongs(origin, rows, 0, count);
    }

    private void push(int from, int to, int key, long depth, boolean isRead) {
        if (!sorter.wanted.overlaps(origin + from, origin + to)) {
            return;
        }
        if (stacked == stack.length) {
            stack = Arrays.copyOf(stack, 2 * stacked);
        }
        stack[stacked] = (long) from << Integer.SIZE | to;
        stack[stacked + 1] = 2L * key + (isRead ? 1 : 0);
        stack[stacked + 2] = depth;
        stacked += STACKED;
    }

    private void sortRun(int from, int to, int key, long depth) {
        if (to - from <= FEW_ROWS) {
            insertionSort(words, rows, from, to);
            if (words[from] == words[to - 1]) {
                allTie(from, to, key, depth);
            } else {
                findTies(from, to, key, depth);
            }
            return;
        }
        Spread spread = Spread.of(words, from, to);
        if (spread.bits() == 0) {
            allTie(from, to, key, depth);
            return;
        }
        boolean exact = radixSort(from, to, spread);
        if (!exact) {
            findCloseWords(from, to, key, depth);
        } else if (sorter.caresForTies(key, depth, spread)) {
            findTies(from, to, key, depth);
        }
    }

    private static void insertionSort(long[] words, long[] rows, int from, int to) {
        for (int i = from + 1; i < to; i++) {
            long word = words[i];
            long row = rows[i];
            int place = i;
            for (; place > from && words[place - 1] > word; place--) {
                words[place] = words[place - 1];
                rows[place] = rows[place - 1];
            }
            words[place] = word;
            rows[place] = row;
        }
    }

    /// Sorts by all digits if a few passes do that, and returns true. Otherwise by enough to leave few ties.
    private boolean radixSort(int from, int to, Spread spread) {
        int count = to - from;
        int widest = Math.min(MOST_DIGIT_BITS, Integer.SIZE - Integer.numberOfLeadingZeros(count));
        int bits = spread.bits() <= MOST_PASSES * widest ? spread.bits() : 2 * widest;
        int passes = Math.ceilDiv(bits, widest);
        int digitBits = Math.ceilDiv(bits, passes);
        if (counts.length < 1 << digitBits) {
            counts = new int[1 << digitBits];
        }
        pack(words, from, count, spread.varying(), spread.base(), spread.bits() - bits, items);
        for (int pass = 0; pass < passes; pass++) {
            long[] source = items;
            items = spare;
            spare = source;
            pass(source, count, PLACE_BITS + pass * digitBits, (1 << digitBits) - 1, counts, items);
        }
        permute(words, from, count);
        permute(rows, from, count);
        return bits == spread.bits();
    }

    private static void pack(long[] words, int from, int count, long varying, long base, int shift, long[] items) {
        for (int i = 0; i < count; i++) {
            items[i] = Spread.digits(words[from + i], varying, base) >>> shift << PLACE_BITS | i;
        }
    }

    private static void pass(long[] source, int count, int shift, int mask, int[] counts, long[] target) {
        Arrays.fill(counts, 0, mask + 1, 0);
        for (int i = 0; i < count; i++) {
            counts[(int) (source[i] >>> shift) & mask]++;
        }
        for (int digit = 0, start = 0; digit <= mask; digit++) {
            int size = counts[digit];
            counts[digit] = start;
            start += size;
        }
        for (int i = 0; i < count; i++) {
            long item = source[i];
            target[counts[(int) (item >>> shift) & mask]++] = item;
        }
    }

    private void permute(long[] values, int from, int count) {
        long[] order = items;
        long[] moved = spare;
        for (int i = 0; i < count; i++) {
            moved[i] = values[from + (char) order[i]];
        }
        System.arraycopy(moved, 0, values, from, count);
    }

    /// Runs whose top digits are equal are sorted again by the rest of the same word.
    private void findCloseWords(int from, int to, int key, long depth) {
        int count = to - from;
        for (int start = nextEqual(items, 0, count, PLACE_BITS), end; start < count; ) {
            end = nextDifferent(items, start, count, PLACE_BITS);
            push(from + start, from + end, key, depth, true);
            start = nextEqual(items, end, count, PLACE_BITS);
        }
    }

    private void findTies(int from, int to, int key, long depth) {
        for (int start = nextEqual(words, from, to, 0), end; start < to; start = nextEqual(words, end, to, 0)) {
            end = nextDifferent(words, start, to, 0);
            tie(start, end, key, depth);
        }
    }

    /// The first place whose value equals the next one but for the lowest `ignored` bits, or else `to`.
    private static int nextEqual(long[] values, int from, int to, int ignored) {
        for (int i = from + 1; i < to; i++) {
            if ((values[i - 1] ^ values[i]) >>> ignored == 0) {
                return i - 1;
            }
        }
        return to;
    }

    private static int nextDifferent(long[] values, int from, int to, int ignored) {
        int end = from + 2;
        while (end < to && (values[from] ^ values[end]) >>> ignored == 0) {
            end++;
        }
        return end;
    }

    /// A word told these rows nothing, so the next ones may not either.
    private void allTie(int from, int to, int key, long depth) {
        long deeper = keys[key].next(depth, words[from]);
        if (deeper == KeyWords.DONE) {
            tie(from, to, key, depth);
        } else {
            long shared = keys[key].sharedDepth(rows[from], rows, from + 1, to, deeper, deeper + KeyWords.LOOK_AHEAD);
            push(from, to, key, shared, false);
        }
    }

    /// These rows have the same word.
    private void tie(int from, int to, int key, long depth) {
        long deeper = keys[key].next(depth, words[from]);
        int next = deeper == KeyWords.DONE ? sorter.keyFor(rows[from], key + 1) : key;
        if (next < keys.length) {
            push(from, to, next, Math.max(0, deeper), false);
        } else if (sorter.marksTies) {
            for (int i = from + 1; i < to; i++) {
                rows[i] |= Sorter.TIE;
            }
        }
    }
}
