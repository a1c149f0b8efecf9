package dev.sagitta.compute.internal.sort;

import dev.sagitta.compute.internal.run.Pieces;
import dev.sagitta.compute.internal.run.Words;
import dev.sagitta.core.ExecutionContext;
import dev.sagitta.core.internal.loop.Parallel;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Scope;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.LongStream;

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

    /// The cell of a word is its digits without the lowest `shift` bits.
    private record Cells(long varying, long base, int shift, int count) {}

    Split(Sorter sorter, Sorter.Range range) {
        this.sorter = sorter;
        this.range = range;
        this.key = sorter.keys[range.key()];
        this.length = range.length();
        this.order = sorter.order.slice(range.from() * Long.BYTES, length * Long.BYTES);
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
                return List.of(sorter.after(range, range.from(), range.to(), spread.least()));
            }
            long depth = key.betterDepth(range.depth(), spread);
            if (depth != range.depth()) {
                return List.of(new Sorter.Range(range.from(), range.to(), range.key(), depth));
            }
            int cellBits = Math.min(MOST_CELL_BITS, Long.SIZE - Long.numberOfLeadingZeros(length) - 4);
            int bits = Math.min(spread.bits(), cellBits);
            Cells cells = new Cells(spread.varying(), spread.base(), spread.bits() - bits, 1 << bits);
            List<int[]> counts = Parallel.map(stripes, stripe -> count(part(words, stripe), cells));
            char[] bucketOfCell = new char[cells.count];
            long[] bounds = buckets(counts, bucketOfCell);
            long[][] cursors = cursors(counts, bucketOfCell, bounds);
            Buffer dealtWords = scratch.allocate(length, Long.BYTES);
            Buffer dealtRows = scratch.allocate(length, Long.BYTES);
            Parallel.forEach(
                    stripes,
                    stripe -> deal(
                            part(words, stripe),
                            part(order, stripe),
                            cells,
                            bucketOfCell,
                            cursors[stripe],
                            dealtWords,
                            dealtRows));
            return sortBuckets(bounds, dealtWords, dealtRows, cells.shift == 0);
        }
    }

    private Buffer part(Buffer perRow, int stripe) {
        long from = length * stripe / stripes;
        return perRow.slice(from * Long.BYTES, (length * (stripe + 1) / stripes - from) * Long.BYTES);
    }

    private Spread read(int stripe, Buffer allWords) {
        Buffer source = part(order, stripe);
        Buffer target = part(allWords, stripe);
        long[] rows = new long[Words.BLOCK];
        long[] words = new long[Words.BLOCK];
        Spread spread = Spread.NONE;
        for (long from = 0, size = source.size() / Long.BYTES; from < size; from += Words.BLOCK) {
            int count = (int) Math.min(Words.BLOCK, size - from);
            source.getLongs(from, rows, 0, count);
            key.read(rows, 0, count, range.depth(), words);
            target.setLongs(from, words, 0, count);
            spread = spread.union(Spread.of(words, 0, count));
        }
        return spread;
    }

    private static int[] count(Buffer words, Cells cells) {
        int[] counts = new int[cells.count];
        for (long from = 0, size = words.size(); from < size; from += Words.BLOCK * Long.BYTES) {
            count(words.slice(from, Math.min(Words.BLOCK * Long.BYTES, size - from)), cells, counts);
        }
        return counts;
    }

    private static void count(Buffer words, Cells cells, int[] counts) {
        long varying = cells.varying;
        long base = cells.base;
        int shift = cells.shift;
        for (int i = 0, count = (int) (words.size() / Long.BYTES); i < count; i++) {
            counts[(int) (Spread.digits(words.getLong(i), varying, base) >>> shift)]++;
        }
    }

    /// Assigns cells to buckets, and returns where each bucket starts. One that is too large for a leaf is one cell.
    private long[] buckets(List<int[]> counts, char[] bucketOfCell) {
        long target = Math.clamp(length / BUCKETS, LEAST_BUCKET, Leaf.MOST_ROWS);
        long[] sizes = new long[bucketOfCell.length];
        for (int[] stripe : counts) {
            for (int cell = 0; cell < sizes.length; cell++) {
                sizes[cell] += stripe[cell];
            }
        }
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

    private static void deal(
            Buffer words, Buffer rows, Cells cells, char[] bucketOfCell, long[] next, Buffer toWords, Buffer toRows) {
        long[] blockWords = new long[Words.BLOCK];
        long[] blockRows = new long[Words.BLOCK];
        int[] buckets = new int[Words.BLOCK];
        for (long from = 0, size = words.size() / Long.BYTES; from < size; from += Words.BLOCK) {
            int count = (int) Math.min(Words.BLOCK, size - from);
            words.getLongs(from, blockWords, 0, count);
            rows.getLongs(from, blockRows, 0, count);
            findBuckets(blockWords, count, cells, bucketOfCell, buckets);
            scatter(blockWords, blockRows, buckets, count, next, toWords, toRows);
        }
    }

    private static void findBuckets(long[] words, int count, Cells cells, char[] bucketOfCell, int[] buckets) {
        long varying = cells.varying;
        long base = cells.base;
        int shift = cells.shift;
        for (int i = 0; i < count; i++) {
            buckets[i] = bucketOfCell[(int) (Spread.digits(words[i], varying, base) >>> shift)];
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

    /// `exact` says that the rows of one cell have one word.
    private List<Sorter.Range> sortBuckets(long[] bounds, Buffer words, Buffer rows, boolean exact) {
        int buckets = bounds.length - 1;
        AtomicInteger next = new AtomicInteger();
        List<List<Sorter.Range>> left = Parallel.map(Math.min(buckets, threads), _ -> {
            Leaf leaf = new Leaf(sorter);
            List<Sorter.Range> large = new ArrayList<>();
            for (int bucket = next.getAndIncrement(); bucket < buckets; bucket = next.getAndIncrement()) {
                long at = bounds[bucket] * Long.BYTES;
                long from = range.from() + bounds[bucket];
                long to = range.from() + bounds[bucket + 1];
                Sorter.Range own = new Sorter.Range(from, to, range.key(), range.depth());
                if (own.length() <= Leaf.MOST_ROWS && sorter.wanted.overlaps(from, to)) {
                    leaf.sort(own, rows.from(at), words.from(at));
                } else {
                    rows.copyTo(at, order, at, own.length() * Long.BYTES);
                    large.add(exact ? sorter.after(range, from, to, words.longAt(at)) : own);
                }
            }
            return large;
        });
        return left.stream().flatMap(List::stream).toList();
    }
}
