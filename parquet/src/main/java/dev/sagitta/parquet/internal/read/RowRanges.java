package dev.sagitta.parquet.internal.read;

import java.util.BitSet;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/// Rows of a row group, as ranges in rising order.
///
/// @param bounds the first row of each range, and then the row after its last
@SuppressWarnings("ArrayRecordComponent") // Never compared, and never changed.
record RowRanges(long[] bounds) {
    static RowRanges all(long rows) {
        return new RowRanges(rows == 0 ? new long[0] : new long[] {0, rows});
    }

    static RowRanges of(BitSet rows) {
        LongStream.Builder bounds = LongStream.builder();
        for (int from = rows.nextSetBit(0), to; from >= 0; from = rows.nextSetBit(to)) {
            to = rows.nextClearBit(from);
            bounds.add(from).add(to);
        }
        return new RowRanges(bounds.build().toArray());
    }

    int count() {
        return bounds.length / 2;
    }

    long from(int range) {
        return bounds[2 * range];
    }

    long to(int range) {
        return bounds[2 * range + 1];
    }

    long rows() {
        return IntStream.range(0, count())
                .mapToLong(range -> to(range) - from(range))
                .sum();
    }

    /// The rows at some places among these, which count from 0.
    RowRanges at(RowRanges places) {
        LongStream.Builder chosen = LongStream.builder();
        int range = 0;
        long before = 0;
        for (int place = 0; place < places.count(); place++) {
            for (long from = places.from(place); from < places.to(place) && range < count(); ) {
                long end = before + to(range) - from(range);
                if (from < end) {
                    long to = Math.min(end, places.to(place));
                    chosen.add(from(range) + from - before).add(from(range) + to - before);
                    from = to;
                } else {
                    before = end;
                    range++;
                }
            }
        }
        return new RowRanges(chosen.build().toArray());
    }

    RowRanges slice(long from, long count) {
        return at(new RowRanges(new long[] {from, from + count}));
    }
}
