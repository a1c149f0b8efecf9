package dev.sagitta.compute.internal.sort;

import dev.sagitta.compute.internal.run.Pieces;
import dev.sagitta.compute.internal.run.Words;
import dev.sagitta.core.internal.data.Bitmap;
import dev.sagitta.core.internal.loop.Parallel;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Scope;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;

/// A stable radix sort of row numbers, on all cores.
///
/// A range of rows that tie so far is sorted by its next word: by a [Split] into buckets if it is large, and by a
/// [Leaf] once it fits in cache. Rows that tie in that word too make new ranges.
public final class Sorter {
    /// Set in a row number that ties with the one before it in all keys, if ties are marked.
    public static final long TIE = Long.MIN_VALUE;

    private static final long[] FIRST_BLOCK = LongStream.range(0, Words.BLOCK).toArray();

    final KeyWords[] keys;
    final Buffer order;
    final Wanted wanted;
    final boolean marksTies;

    /// Places in the order whose rows tie before the word of `key` at `depth`, and are in ascending order.
    record Range(long from, long to, int key, long depth) {
        long length() {
            return to - from;
        }
    }

    private Sorter(List<KeyWords> keys, Buffer order, Wanted wanted, boolean marksTies) {
        this.keys = keys.toArray(KeyWords[]::new);
        this.order = order;
        this.wanted = wanted;
        this.marksTies = marksTies;
    }

    /// The 64-bit numbers of all rows, in order.
    public static Buffer order(List<KeyWords> keys, long length, Scope scope) {
        Codes codes = keys.size() == 1 ? keys.getFirst().asFewCodes() : null;
        return codes != null ? codes.order(scope) : sort(keys, rows(Bitmap.ALL_SET, length, scope), Wanted.ALL);
    }

    /// Sorts 64-bit row numbers, which come in ascending order, in place. Returns the same buffer.
    public static Buffer sort(List<KeyWords> keys, Buffer order, Wanted wanted) {
        new Sorter(keys, order, wanted, false).run();
        return order;
    }

    /// As [#sort], for all places, with ties marked.
    public static Buffer sortAndMarkTies(List<KeyWords> keys, Buffer order) {
        new Sorter(keys, order, Wanted.ALL, true).run();
        return order;
    }

    /// The numbers of the rows whose bits are set, in ascending order.
    public static Buffer rows(Bitmap chosen, long length, Scope scope) {
        Pieces pieces = Pieces.of(length);
        if (chosen.isAllSet()) {
            Buffer all = scope.allocate(length, Long.BYTES);
            pieces.forEach(piece -> number(piece, all));
            return all;
        }
        long[] starts = pieces.starts(piece -> chosen.count(piece.from(), piece.to()));
        Buffer rows = scope.allocate(starts[pieces.count()], Long.BYTES);
        pieces.forEach(piece -> {
            long at = starts[piece.index()];
            for (long first = piece.from(); first < piece.to(); first += Long.SIZE) {
                for (long bits = chosen.word(first, piece.to()); bits != 0; bits &= bits - 1) {
                    rows.setLong(at++, first + Long.numberOfTrailingZeros(bits));
                }
            }
        });
        return rows;
    }

    /// The first key from `key` on that has words for this row, or the number of keys.
    int keyFor(long row, int key) {
        int found = key;
        while (found < keys.length && keys[found].isNull(row)) {
            found++;
        }
        return found;
    }

    /// Whether anything is left to do for rows that tie in words that are spread like this.
    boolean caresForTies(int key, long depth, Spread spread) {
        return marksTies || key + 1 < keys.length || spread.goesOn(keys[key], depth);
    }

    /// These places, whose rows all have `word` as the word that `range` names.
    Range after(Range range, long from, long to, long word) {
        long depth = keys[range.key].next(range.depth, word);
        return depth == KeyWords.DONE ? new Range(from, to, range.key + 1, 0) : new Range(from, to, range.key, depth);
    }

    /// Numbers up to a block of rows. The JIT makes vector code of this, but not of a plain count.
    static void countFrom(long first, int count, long[] rows) {
        System.arraycopy(FIRST_BLOCK, 0, rows, 0, count);
        for (int i = 0; i < count; i++) {
            rows[i] += first;
        }
    }

    private static void number(Pieces.Piece piece, Buffer rows) {
        long[] block = new long[Words.BLOCK];
        for (long from = piece.from(); from < piece.to(); from += Words.BLOCK) {
            int count = (int) Math.min(Words.BLOCK, piece.to() - from);
            countFrom(from, count, block);
            rows.setLongs(from, block, 0, count);
        }
    }

    /// In rounds, not by recursion: long strings can make any number of levels.
    private void run() {
        List<Range> ranges = List.of(new Range(0, order.size() / Long.BYTES, 0, 0));
        while (!ranges.isEmpty()) {
            List<Range> round = ranges;
            ranges = new ArrayList<>();
            Parallel.map(round.size(), index -> step(round.get(index), new Leaf(this)))
                    .forEach(ranges::addAll);
        }
    }

    /// Returns the large ranges that are left to sort.
    List<Range> step(Range range, Leaf leaf) {
        if (range.length() <= 1 || !wanted.overlaps(range.from, range.to)) {
            return List.of();
        }
        int key = keyFor(order.getLong(range.from), range.key);
        if (key == keys.length) {
            Parallel.forRanges(marksTies ? range.length() - 1 : 0, Pieces.ROWS, (from, to) -> {
                for (long place = range.from + 1 + from; place <= range.from + to; place++) {
                    order.setLong(place, order.getLong(place) | TIE);
                }
            });
            return List.of();
        }
        Range keyed = new Range(range.from, range.to, key, range.depth);
        if (range.length() > Leaf.MOST_ROWS) {
            return new Split(this, keyed).run();
        }
        leaf.sort(keyed, order.from(range.from * Long.BYTES), null);
        return List.of();
    }
}
