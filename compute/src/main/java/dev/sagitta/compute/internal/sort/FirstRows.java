package dev.sagitta.compute.internal.sort;

import dev.sagitta.compute.internal.run.Pieces;
import dev.sagitta.compute.internal.run.Words;
import dev.sagitta.core.internal.data.Bitmap;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Scope;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;

/// The first rows of an order, without sorting the others.
///
/// The kth row of a sample comes no earlier than the kth of all. The rows up to it in a part of the input give a
/// tighter bound. One pass keeps the rows up to that, and those are sorted.
public final class FirstRows {
    // A sample must be this many times smaller than the input to pay.
    private static final int LEAST_SAVING = 16;

    private final long bound;
    private final List<Step> steps = new ArrayList<>();

    /// One word of the bounding row.
    private record Step(KeyWords key, long depth, long word) {}

    private FirstRows(List<KeyWords> keys, long bound) {
        this.bound = bound;
        long[] row = {bound};
        long[] word = new long[1];
        for (KeyWords key : keys) {
            for (long depth = key.isNull(bound) ? KeyWords.DONE : 0; depth != KeyWords.DONE; ) {
                key.read(row, 0, 1, depth, word);
                steps.add(new Step(key, depth, word[0]));
                depth = key.next(depth, word[0]);
            }
        }
    }

    /// The numbers of the first `wanted` of `length` rows, or of all if there are fewer. Ties keep their order.
    public static Buffer of(List<KeyWords> keys, long length, long wanted, Scope scope) {
        long count = Math.min(wanted, length);
        Buffer first = scope.allocate(count, Long.BYTES);
        try (Scope scratch = Scope.open()) {
            Buffer candidates;
            if (count > 0 && count <= length / (LEAST_SAVING * LEAST_SAVING)) {
                long samples = Math.max(count, (long) Math.sqrt((double) length * (double) count) / LEAST_SAVING);
                candidates = sample(length, samples, scratch);
                for (int stride : new int[] {LEAST_SAVING, 1}) {
                    Buffer best =
                            Sorter.sort(keys, candidates, Wanted.at(count - 1)).slice(0, count * Long.BYTES);
                    candidates = new FirstRows(keys, best.getLong(count - 1)).candidates(best, length, stride, scratch);
                }
            } else {
                candidates = Sorter.rows(Bitmap.ALL_SET, count == 0 ? 0 : length, scratch);
            }
            Sorter.sort(keys, candidates, Wanted.first(count)).copyTo(0, first, 0, first.size());
        }
        return first;
    }

    /// One row out of each stretch, at random so that no pattern in the input matters.
    private static Buffer sample(long length, long samples, Scope scope) {
        SplittableRandom random = new SplittableRandom(length);
        long stretch = length / samples;
        Buffer rows = scope.allocate(samples, Long.BYTES);
        for (long i = 0; i < samples; i++) {
            rows.setLong(i, i * stretch + random.nextLong(stretch));
        }
        return rows;
    }

    /// The rows in `best`, and those up to the bound in every `stride`th block.
    private Buffer candidates(Buffer best, long length, int stride, Scope scope) {
        Buffer chosen = scope.allocateBits(length).zeroed();
        for (long i = 0; i < best.size() / Long.BYTES; i++) {
            set(chosen, best.getLong(i));
        }
        Pieces.of(length).forEach(piece -> {
            long[] rows = new long[Words.BLOCK];
            long[] words = new long[Words.BLOCK];
            for (long from = piece.from(); from < piece.to(); from += (long) stride * Words.BLOCK) {
                choose(from, (int) Math.min(Words.BLOCK, piece.to() - from), rows, words, chosen);
            }
        });
        return Sorter.rows(new Bitmap(chosen, 0), length, scope);
    }

    /// Sets the bits of the rows in one block that do not come after the bound.
    private void choose(long from, int count, long[] rows, long[] words, Buffer chosen) {
        Sorter.countFrom(from, count, rows);
        int tied = count;
        for (int i = 0; i < steps.size() && tied > 0; i++) {
            Step step = steps.get(i);
            step.key.read(rows, 0, tied, step.depth, words);
            tied = sift(rows, words, tied, step.word, chosen);
        }
        for (int i = 0; i < tied && rows[i] <= bound; i++) {
            set(chosen, rows[i]);
        }
    }

    private static int nextAtMost(long limit, long[] words, int from, int to) {
        int i = from;
        while (i < to && words[i] > limit) {
            i++;
        }
        return i;
    }

    /// Chooses the rows whose words are less, moves those whose words are equal to the front, and counts these.
    private static int sift(long[] rows, long[] words, int count, long limit, Buffer chosen) {
        int tied = 0;
        for (int i = nextAtMost(limit, words, 0, count); i < count; i = nextAtMost(limit, words, i + 1, count)) {
            if (words[i] == limit) {
                rows[tied++] = rows[i];
            } else {
                set(chosen, rows[i]);
            }
        }
        return tied;
    }

    private static void set(Buffer bits, long index) {
        bits.setLong(index >>> 6, bits.getLong(index >>> 6) | 1L << index);
    }
}
