package dev.sagitta.compute.internal.sort;

import dev.sagitta.compute.internal.run.Pieces;
import dev.sagitta.compute.internal.run.Words;
import dev.sagitta.core.ExecutionContext;
import dev.sagitta.core.internal.loop.Parallel;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Scope;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/// Deals a large range into buckets by the top digits of one word, and sorts the buckets that fit in cache.
///
/// Rows are counted in many narrow cells, and neighbouring cells make up a bucket, so buckets are of like size even
/// where words crowd together, as the exponents of floats do.
final class Split {
    private static final int MOST_CELL_BITS = 16;
    // Each bucket is two streams of writes, which must all stay in the nearest cache.
    private static final int BUCKETS = 256;
    private static final int LEAST_BUCKET = 2048;

    private final Sorter sorter;
    private final Sorter.Range range;
    private final KeyWords key;
    private final Buffer order;
    private final long length;
    private final int threads = ExecutionContext.current().threads();
    private final int stripes;
    // Rows without gaps need not be read, so they can be dealt straight into the order.
    private final long firstRow;
    private final boolean gapless;

    /// The cell of a word is its digits without the lowest `shift` bits.
    private record Cells(long varying, long base, int shift, int count) {}

    /// Rows in order of bucket, and their words if those still matter.
    private record Dealt(Buffer rows, @Nullable Buffer words) {}

    Split(Sorter sorter, Sorter.Range range) {
        this.sorter = sorter;
        this.range = range;
        this.key = sorter.keys[range.key()];
        this.length = range.length();
        this.order = sorter.order.slice(range.from() * Long.BYTES, length * Long.BYTES);
        this.firstRow = order.getLong(0);
        this.gapless = order.getLong(length - 1) - firstRow == length - 1;
        // A stripe counts its rows in 32 bits.
        this.stripes = (int) Math.max(Math.min(threads, length / Pieces.ROWS), (length >> 30) + 1);
    }

    /// Returns the large ranges that are left to sort.
    List<Sorter.Range> run() {
        try (Scope scratch = Scope.open()) {
            Buffer words = scratch.allocate(length, Long.BYTES);
            Spread spread = Parallel.map(stripes, stripe -> read(stripe, words)).stream()
                    .reduce(Spread.NONE, Spread::union);
            if (spread.bits() == 0) {
                return List.of(pastSharedWords(sorter.after(range, range.from(), range.to(), spread.least())));
            }
            if (isMonotonic(words, 0, !sorter.caresForTies(range.key(), range.depth(), spread))) {
                return List.of();
            }
            if (isMonotonic(words, -1, false)) {
                reverse();
                return List.of();
            }
            long depth = key.betterDepth(range.depth(), spread);
            if (depth != range.depth()) {
                return List.of(new Sorter.Range(range.from(), range.to(), range.key(), depth));
            }
            int cellBits = Math.min(MOST_CELL_BITS, Long.SIZE - Long.numberOfLeadingZeros(length) - 4);
            int bits = Math.min(spread.bits(), cellBits);
            Cells cells = new Cells(spread.varying(), spread.base(), spread.bits() - bits, 1 << bits);
            List<int[]> counts = Parallel.map(stripes, stripe -> count(part(words, stripe), cells));
            long[] sizes = sizes(counts);
            // Where each word can have a bucket of its own, only the rows have to move.
            boolean apart = cells.shift == 0
                    && LongStream.of(sizes).filter(size -> size > 0).count() <= BUCKETS;
            char[] bucketOfCell = new char[cells.count];
            long[] bounds = buckets(
                    sizes, apart ? 0 : Math.clamp(length / BUCKETS, LEAST_BUCKET, Leaf.MOST_ROWS), bucketOfCell);
            long[][] cursors = cursors(counts, bucketOfCell, bounds);
            Dealt dealt = new Dealt(
                    gapless ? order : scratch.allocate(length, Long.BYTES),
                    apart ? null : scratch.allocate(length, Long.BYTES));
            Parallel.forEach(stripes, stripe -> deal(stripe, words, cells, bucketOfCell, cursors[stripe], dealt));
            return sortBuckets(bounds, dealt, cells.shift == 0);
        }
    }

    private long start(int stripe) {
        return length * stripe / stripes;
    }

    private Buffer part(Buffer perRow, int stripe) {
        return perRow.slice(start(stripe) * Long.BYTES, (start(stripe + 1) - start(stripe)) * Long.BYTES);
    }

    private void readRows(long from, int count, long[] rows) {
        if (gapless) {
            Sorter.countFrom(firstRow + from, count, rows);
        } else {
            order.getLongs(from, rows, 0, count);
        }
    }

    private Spread read(int stripe, Buffer allWords) {
        long[] rows = new long[Words.BLOCK];
        long[] words = new long[Words.BLOCK];
        Spread spread = Spread.NONE;
        for (long from = start(stripe), to = start(stripe + 1); from < to; from += Words.BLOCK) {
            int count = (int) Math.min(Words.BLOCK, to - from);
            readRows(from, count, rows);
            key.read(rows, 0, count, range.depth(), words);
            allWords.setLongs(from, words, 0, count);
            spread = spread.union(Spread.of(words, 0, count));
        }
        return spread;
    }

    /// Whether the words rise, or fall if `flip` is all ones. Most input shows within a few rows that they do not.
    private boolean isMonotonic(Buffer allWords, long flip, boolean mayTie) {
        long[] words = new long[Words.BLOCK];
        for (long from = 0; from < length - 1; from += Words.BLOCK - 1) {
            int count = (int) Math.min(Words.BLOCK, length - from);
            allWords.getLongs(from, words, 0, count);
            if (!isMonotonic(words, count, flip, mayTie)) {
                return false;
            }
        }
        return true;
    }

    private static boolean isMonotonic(long[] words, int count, long flip, boolean mayTie) {
        for (int i = 1; i < count; i++) {
            if ((words[i - 1] ^ flip) > (words[i] ^ flip) || (!mayTie && words[i - 1] == words[i])) {
                return false;
            }
        }
        return true;
    }

    private void reverse() {
        Pieces.of(length / 2).forEach(piece -> {
            for (long place = piece.from(); place < piece.to(); place++) {
                long row = order.getLong(place);
                order.setLong(place, order.getLong(length - 1 - place));
                order.setLong(length - 1 - place, row);
            }
        });
    }

    private Sorter.Range pastSharedWords(Sorter.Range tied) {
        if (tied.key() != range.key()) {
            return tied;
        }
        long depth = Collections.min(Parallel.map(stripes, stripe -> sharedDepth(stripe, tied.depth())));
        return new Sorter.Range(tied.from(), tied.to(), tied.key(), depth);
    }

    private long sharedDepth(int stripe, long depth) {
        long[] rows = new long[Words.BLOCK];
        long shared = depth + KeyWords.LOOK_AHEAD;
        for (long from = start(stripe), to = start(stripe + 1); from < to && shared > depth; from += Words.BLOCK) {
            int count = (int) Math.min(Words.BLOCK, to - from);
            readRows(from, count, rows);
            shared = key.sharedDepth(firstRow, rows, 0, count, depth, shared);
        }
        return shared;
    }

    private static int[] count(Buffer words, Cells cells) {
        int[] counts = new int[cells.count];
        long[] block = new long[Words.BLOCK];
        for (long from = 0, size = words.size() / Long.BYTES; from < size; from += Words.BLOCK) {
            int count = (int) Math.min(Words.BLOCK, size - from);
            words.getLongs(from, block, 0, count);
            count(block, count, cells, counts);
        }
        return counts;
    }

    /// The mask changes nothing, but lets the JIT drop its check of the bounds.
    private static void count(long[] words, int count, Cells cells, int[] counts) {
        long varying = cells.varying;
        long base = cells.base;
        int shift = cells.shift;
        for (int i = 0; i < count; i++) {
            counts[(int) (Spread.digits(words[i], varying, base) >>> shift) & (counts.length - 1)]++;
        }
    }

    private static long[] sizes(List<int[]> counts) {
        long[] sizes = new long[counts.getFirst().length];
        for (int[] stripe : counts) {
            for (int cell = 0; cell < sizes.length; cell++) {
                sizes[cell] += stripe[cell];
            }
        }
        return sizes;
    }

    /// Assigns cells to buckets, and returns where each bucket starts. One that is too large for a leaf is one cell.
    private static long[] buckets(long[] sizes, long target, char[] bucketOfCell) {
        LongStream.Builder bounds = LongStream.builder().add(0);
        long start = 0;
        long end = 0;
        char bucket = 0;
        for (int cell = 0; cell < sizes.length; cell++) {
            if (sizes[cell] > 0 && end > start && end + sizes[cell] - start > target) {
                bounds.add(end);
                start = end;
                bucket++;
            }
            bucketOfCell[cell] = bucket;
            end += sizes[cell];
        }
        return bounds.add(end).build().toArray();
    }

    /// Where each stripe writes its first row of each bucket.
    private long[][] cursors(List<int[]> counts, char[] bucketOfCell, long[] bounds) {
        long[][] cursors = new long[stripes][];
        cursors[0] = bounds.clone();
        for (int stripe = 1; stripe < stripes; stripe++) {
            cursors[stripe] = cursors[stripe - 1].clone();
            int[] before = counts.get(stripe - 1);
            for (int cell = 0; cell < before.length; cell++) {
                cursors[stripe][bucketOfCell[cell]] += before[cell];
            }
        }
        return cursors;
    }

    private void deal(int stripe, Buffer allWords, Cells cells, char[] bucketOfCell, long[] next, Dealt dealt) {
        long[] words = new long[Words.BLOCK];
        long[] rows = new long[Words.BLOCK];
        int[] buckets = new int[Words.BLOCK];
        for (long from = start(stripe), to = start(stripe + 1); from < to; from += Words.BLOCK) {
            int count = (int) Math.min(Words.BLOCK, to - from);
            allWords.getLongs(from, words, 0, count);
            readRows(from, count, rows);
            findBuckets(words, count, cells, bucketOfCell, buckets);
            if (dealt.words == null) {
                scatter(rows, buckets, count, next, dealt.rows);
            } else {
                scatter(words, rows, buckets, count, next, dealt.words, dealt.rows);
            }
        }
    }

    private static void findBuckets(long[] words, int count, Cells cells, char[] bucketOfCell, int[] buckets) {
        long varying = cells.varying;
        long base = cells.base;
        int shift = cells.shift;
        for (int i = 0; i < count; i++) {
            buckets[i] =
                    bucketOfCell[(int) (Spread.digits(words[i], varying, base) >>> shift) & (bucketOfCell.length - 1)];
        }
    }

    private static void scatter(
            long[] words, long[] rows, int[] buckets, int count, long[] next, Buffer toWords, Buffer toRows) {
        for (int i = 0; i < count; i++) {
            long place = next[buckets[i]]++;
            toWords.setLong(place, words[i]);
            toRows.setLong(place, rows[i]);
        }
    }

    private static void scatter(long[] rows, int[] buckets, int count, long[] next, Buffer toRows) {
        for (int i = 0; i < count; i++) {
            toRows.setLong(next[buckets[i]]++, rows[i]);
        }
    }

    /// `exact` says that the rows of one cell have one word.
    private List<Sorter.Range> sortBuckets(long[] bounds, Dealt dealt, boolean exact) {
        int buckets = bounds.length - 1;
        AtomicInteger next = new AtomicInteger();
        List<List<Sorter.Range>> left = Parallel.map(Math.min(buckets, threads), _ -> {
            Leaf leaf = new Leaf(sorter);
            List<Sorter.Range> large = new ArrayList<>();
            for (int bucket = next.getAndIncrement(); bucket < buckets; bucket = next.getAndIncrement()) {
                large.addAll(sortBucket(bounds[bucket], bounds[bucket + 1], dealt, exact, leaf));
            }
            return large;
        });
        return left.stream().flatMap(List::stream).toList();
    }

    private List<Sorter.Range> sortBucket(long start, long end, Dealt dealt, boolean exact, Leaf leaf) {
        long at = start * Long.BYTES;
        Sorter.Range own = new Sorter.Range(range.from() + start, range.from() + end, range.key(), range.depth());
        if (!sorter.wanted.overlaps(own.from(), own.to()) || own.length() > Leaf.MOST_ROWS || dealt.words == null) {
            if (!gapless) {
                dealt.rows.copyTo(at, order, at, own.length() * Long.BYTES);
            }
            if (!exact) {
                return List.of(own);
            }
            long[] word = new long[1];
            key.read(new long[] {order.getLong(start)}, 0, 1, range.depth(), word);
            Sorter.Range tied = sorter.after(range, own.from(), own.to(), word[0]);
            return own.length() > Leaf.MOST_ROWS ? List.of(tied) : sorter.step(tied, leaf);
        }
        leaf.sort(own, dealt.rows.from(at), dealt.words.from(at));
        return List.of();
    }
}
