package dev.sagitta.compute.internal.sort;

/// How some words differ: their range, the bits that any of them has, and the bits that all have.
///
/// A radix sort needs only the bits that vary, counted from the least word. Those are a word's [#digits].
public record Spread(long least, long greatest, long any, long all) {
    static final Spread NONE = new Spread(Long.MAX_VALUE, Long.MIN_VALUE, 0, -1L);

    static Spread of(long[] words, int from, int to) {
        long least = Long.MAX_VALUE;
        long greatest = Long.MIN_VALUE;
        long any = 0;
        long all = -1L;
        for (int i = from; i < to; i++) {
            least = Math.min(least, words[i]);
            greatest = Math.max(greatest, words[i]);
            any |= words[i];
            all &= words[i];
        }
        return new Spread(least, greatest, any, all);
    }

    /// A word's varying bits as an unsigned number, less `base`.
    static long digits(long word, long varying, long base) {
        return Long.compress(word ^ Long.MIN_VALUE, varying) - base;
    }

    Spread union(Spread other) {
        return new Spread(
                Math.min(least, other.least), Math.max(greatest, other.greatest), any | other.any, all & other.all);
    }

    long varying() {
        return any ^ all;
    }

    long base() {
        return digits(least, varying(), 0);
    }

    /// How many bits the greatest digits have; 0 if all words are equal.
    int bits() {
        return Long.SIZE - Long.numberOfLeadingZeros(digits(greatest, varying(), base()));
    }

    /// Whether another word of the same key follows any of these.
    boolean goesOn(KeyWords key, long depth) {
        return key.next(depth, any) != KeyWords.DONE || key.next(depth, all) != KeyWords.DONE;
    }
}
