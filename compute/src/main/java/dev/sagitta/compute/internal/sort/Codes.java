package dev.sagitta.compute.internal.sort;

import dev.sagitta.compute.internal.aggregate.Extremes;
import dev.sagitta.compute.internal.aggregate.KeyRange;
import dev.sagitta.compute.internal.run.Lanes;
import dev.sagitta.compute.internal.run.Pieces;
import dev.sagitta.compute.internal.run.Words;
import dev.sagitta.core.ExecutionContext;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Bitmap;
import dev.sagitta.core.internal.data.Chunks;
import dev.sagitta.core.internal.loop.Lane;
import dev.sagitta.core.internal.loop.Parallel;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Scope;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// A key whose words are known to be from 0 up to `bound`, such as the ranks of a dictionary's entries.
///
/// @param origin the integer whose word is 0
/// @param flip all ones if words count down from the origin
/// @param nullCode the word of a null
public record Codes(ArrayData codes, long origin, long flip, long nullCode, long bound) implements KeyWords {
    /// With more codes than this, the places that rows are written to do not stay in cache.
    private static final long FEW = 1 << 12;

    /// For integers that are their own words.
    public Codes(ArrayData codes, long nullCode, long bound) {
        this(codes, 0, 0, nullCode, bound);
    }

    /// Null unless the rows are integers without nulls that lie close together.
    static @Nullable Codes ofNear(ArrayData rows, long flip) {
        Lane lane = Lanes.of(rows.type());
        KeyRange range = lane.isFloat() || rows.nullCount() > 0 ? KeyRange.EMPTY : Extremes.keys(Chunks.of(rows));
        long span = range.greatest() - range.least();
        if (range.isEmpty() || span < 0 || span >= Math.min(FEW, rows.length())) {
            return null;
        }
        long origin = KeyRange.key(flip == 0 ? range.least() : range.greatest(), lane);
        return new Codes(rows, lane.isUnsigned() ? origin & Bitmap.lowBits(lane.bits()) : origin, flip, 0, span + 1);
    }

    @Override
    public @Nullable Codes asFewCodes() {
        return bound <= FEW ? this : null;
    }

    @Override
    public void read(long[] rows, int from, int to, long depth, long[] words) {
        Buffer values = codes.rows(0);
        Bitmap valid = codes.valid();
        Lane lane = Lanes.of(codes.type());
        for (int i = from; i < to; i++) {
            words[i] = nullCode ^ ((word(lane.read(values, rows[i])) ^ nullCode) & -valid.bit(rows[i]));
        }
    }

    @Override
    public boolean isNull(long row) {
        return false;
    }

    /// The numbers of all rows in order, by a counting sort. For [#FEW] codes.
    Buffer order(Scope scope) {
        long length = codes.length();
        int stripes =
                Math.clamp(length / Pieces.ROWS, 1, ExecutionContext.current().threads());
        List<long[]> cursors = Parallel.map(stripes, stripe -> {
            long[] counts = new long[(int) bound];
            forBlocks(stripe, stripes, (block, count, _) -> count(block, count, counts));
            return counts;
        });
        long start = 0;
        for (int code = 0; code < bound; code++) {
            for (long[] next : cursors) {
                long count = next[code];
                next[code] = start;
                start += count;
            }
        }
        Buffer order = scope.allocate(length, Long.BYTES);
        Parallel.forEach(
                stripes,
                stripe -> forBlocks(
                        stripe,
                        stripes,
                        (block, count, first) -> deal(block, count, first, cursors.get(stripe), order)));
        return order;
    }

    @FunctionalInterface
    private interface Step {
        void take(long[] block, int count, long firstRow);
    }

    private void forBlocks(int stripe, int stripes, Step step) {
        Words reader = Words.of(codes.type());
        long[] block = new long[Words.BLOCK];
        long to = codes.length() * (stripe + 1) / stripes;
        for (long from = codes.length() * stripe / stripes; from < to; from += Words.BLOCK) {
            int count = (int) Math.min(Words.BLOCK, to - from);
            reader.read(codes, from, count, block);
            toWords(block, count);
            Words.replaceNulls(codes.valid().from(from), count, block, nullCode);
            step.take(block, count, from);
        }
    }

    private long word(long code) {
        return ((code - origin) ^ flip) - flip;
    }

    private void toWords(long[] block, int count) {
        for (int i = 0; i < count; i++) {
            block[i] = word(block[i]);
        }
    }

    private static void count(long[] block, int count, long[] counts) {
        for (int i = 0; i < count; i++) {
            counts[(int) block[i]]++;
        }
    }

    private static void deal(long[] block, int count, long firstRow, long[] next, Buffer order) {
        for (int i = 0; i < count; i++) {
            order.setLong(next[(int) block[i]]++, firstRow + i);
        }
    }
}
