package dev.sagitta.compute.internal.hash;

import java.util.Arrays;

/// Remembers the ids of a few short keys, which spares most rows the hashing and probing. A key may be forgotten.
///
/// Masks on the places change nothing, but let the JIT drop its checks of the bounds.
final class Memo {
    /// With more keys, too many share a place.
    static final int MOST_KEYS = 256;

    private static final int BITS = 12;
    private static final long FIRST_PATIENCE = 64;
    private static final long FACTOR = 0x9E3779B97F4A7C15L;

    /// Whether it serves only blocks that are [KeyBlock#narrow], with one word for each key.
    final boolean narrow;

    private final long[] firsts = new long[1 << BITS];
    private final long[] seconds;
    private final int[] ids = new int[1 << BITS];

    private long factor = FACTOR;
    private long misses;
    private long patience = FIRST_PATIENCE;

    Memo(boolean narrow) {
        this.narrow = narrow;
        this.seconds = new long[narrow ? 0 : 1 << BITS];
        forget();
    }

    /// Gives ids to the rows from `from` on, up to one whose key is not known, and returns that row.
    int recall(KeyBlock block, int from) {
        return narrow
                ? recallWords(block.first, block.second, block.ids, from, block.count)
                : recallPairs(block.first, block.second, block.ids, from, block.count);
    }

    /// Keys that keep pushing each other out get other places, less and less often.
    void remember(long first, long second, int id) {
        if (++misses > patience + MOST_KEYS) {
            misses = 0;
            patience += patience / 2;
            factor = (factor * FACTOR) | Long.MIN_VALUE;
            forget();
        }
        int place = narrow ? place(first | second) : place(first, second);
        firsts[place] = narrow ? first | second : first;
        ids[place] = id;
        if (!narrow) {
            seconds[place] = second;
        }
    }

    /// An unused place holds the key of all zeros, which is looked for only in place 0. The key 1 never is.
    private void forget() {
        Arrays.fill(firsts, 0);
        Arrays.fill(seconds, 0);
        firsts[0] = 1;
    }

    private int recallWords(long[] first, long[] second, int[] out, int from, int to) {
        for (int row = from; row < to; row++) {
            long word = first[row] | second[row];
            int place = place(word);
            if (firsts[place & (firsts.length - 1)] != word) {
                return row;
            }
            out[row] = ids[place & (ids.length - 1)];
        }
        return to;
    }

    private int recallPairs(long[] first, long[] second, int[] out, int from, int to) {
        for (int row = from; row < to; row++) {
            int place = place(first[row], second[row]);
            if (firsts[place & (firsts.length - 1)] != first[row]
                    || seconds[place & (seconds.length - 1)] != second[row]) {
                return row;
            }
            out[row] = ids[place & (ids.length - 1)];
        }
        return to;
    }

    private int place(long first, long second) {
        return place(first + Long.rotateLeft(second, 29));
    }

    private int place(long word) {
        return (int) ((word * factor) >>> (Long.SIZE - BITS));
    }
}
