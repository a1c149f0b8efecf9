package dev.sagitta.compute.internal.sort;

import org.jspecify.annotations.Nullable;

/// One sort key, normalised: each row is a series of signed words, and rows are in the order of their series.
///
/// A word is named by its depth, which starts at 0. Rows are read at a depth only if they tie in all words before it.
public interface KeyWords {
    /// No word follows.
    long DONE = -1;

    /// How far to look ahead with [#sharedDepth]. The work is lost if the last row differs early.
    long LOOK_AHEAD = 256;

    /// For each place from `from` up to `to`, puts the word of the row in `rows` into `words`. The rows ascend.
    void read(long[] rows, int from, int to, long depth, long[] words);

    /// The depth of the word that follows `word`, or [#DONE]. At most one bit of the word decides.
    default long next(long depth, long word) {
        return DONE;
    }

    /// A depth that tells more about rows whose words are spread like this, or else the same one.
    default long betterDepth(long depth, Spread spread) {
        return depth;
    }

    /// A depth, from `depth` up to `most`, before which these rows all tie with the row `model`.
    default long sharedDepth(long model, long[] rows, int from, int to, long depth, long most) {
        return depth;
    }

    /// This key as few enough codes for a counting sort, if it can be.
    default @Nullable Codes asFewCodes() {
        return null;
    }

    /// Whether a row has no words. An earlier key has set such rows apart.
    boolean isNull(long row);
}
