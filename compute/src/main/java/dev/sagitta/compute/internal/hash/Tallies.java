package dev.sagitta.compute.internal.hash;

import dev.sagitta.compute.internal.aggregate.Extremes;
import dev.sagitta.compute.internal.aggregate.KeyRange;
import dev.sagitta.compute.internal.run.Lanes;
import dev.sagitta.compute.internal.run.Pieces;
import dev.sagitta.compute.internal.run.Words;
import dev.sagitta.core.ExecutionContext;
import dev.sagitta.core.internal.data.Bitmap;
import dev.sagitta.core.internal.data.Chunks;
import dev.sagitta.core.internal.loop.Lane;
import dev.sagitta.core.internal.loop.Parallel;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.type.DataType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Finds the distinct values among integers that lie close together. Each possible value has a counter, so there is no
/// hashing; the last counter is for null.
public final class Tallies {
    // They are on the heap, where counting is three times as quick.
    private static final long MOST_COUNTERS = 1 << 20;
    private static final long COUNTERS_PER_ROW = 2;
    private static final long LEAST_ROWS = 2L * Pieces.ROWS;

    private final Words reader;
    private final long least;
    private final long laneBits;
    private final long nullPlace;

    /// For one stripe of rows: the 32-bit count at each place, and each place in use with the row where it first was.
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Stripe(int[] counts, Buffer firsts) {
        long size() {
            return firsts.size() / (2 * Long.BYTES);
        }
    }

    private Tallies(DataType type, Lane lane, KeyRange range) {
        this.reader = Words.of(type);
        this.least = KeyRange.key(range.least(), lane);
        this.laneBits = Bitmap.lowBits(lane.bits());
        this.nullPlace = range.greatest() - range.least() + 1;
    }

    /// Null unless the plain column holds integers whose range is small beside its length.
    public static @Nullable Distinct of(Chunks column, Distinct.Extra extra, Scope scope) {
        Lane lane = Lanes.find(column.type());
        if (lane == null || lane.isFloat()) {
            return null;
        }
        KeyRange range = Extremes.keys(column);
        long span = range.greatest() - range.least();
        if (range.isEmpty() || span < 0 || span >= Math.min(MOST_COUNTERS, COUNTERS_PER_ROW * column.length())) {
            return null;
        }
        return new Tallies(column.type(), lane, range).run(column, extra, scope);
    }

    private Distinct run(Chunks column, Distinct.Extra extra, Scope scope) {
        long rows = column.length();
        long worthwhile = rows / Math.max(LEAST_ROWS, nullPlace);
        // A stripe counts in 32 bits.
        int count = (int) Math.max(Math.min(ExecutionContext.current().threads(), worthwhile), (rows >> 30) + 1);
        try (Scope scratch = Scope.open()) {
            List<Stripe> stripes =
                    Parallel.map(count, i -> fill(column, rows * i / count, rows * (i + 1) / count, scratch));
            long room = Math.min(
                    nullPlace + 1, stripes.stream().mapToLong(Stripe::size).sum());
            Buffer firstRows = scope.allocate(room, Long.BYTES);
            Buffer counts = scope.allocate(extra == Distinct.Extra.COUNTS ? room : 0, Long.BYTES);
            Buffer idsFromOne = scratch.allocate(nullPlace + 1, Integer.BYTES).zeroed();
            int size = 0;
            counts.zeroed();
            for (Stripe stripe : stripes) {
                size = number(stripe, size, idsFromOne, firstRows, counts);
            }
            Buffer ids = scope.allocate(extra == Distinct.Extra.IDS ? rows : 0, Integer.BYTES);
            if (extra == Distinct.Extra.IDS) {
                Pieces.of(rows).forEach(piece -> writeIds(column, piece, idsFromOne, ids));
            }
            long bytes = (long) size * Long.BYTES;
            return new Distinct(
                    idsFromOne.getInt(nullPlace) - 1,
                    firstRows.slice(0, bytes),
                    counts.slice(0, Math.min(bytes, counts.size())),
                    ids);
        }
    }

    private Stripe fill(Chunks column, long from, long to, Scope scope) {
        int[] counts = new int[(int) nullPlace + 1];
        Buffer firsts = scope.allocate(Math.min(nullPlace + 1, to - from), 2 * Long.BYTES);
        long[] places = new long[Words.BLOCK];
        int[] fresh = new int[Words.BLOCK];
        long written = 0;
        for (long row = from, length; row < to; row += length) {
            length = read(column, row, to, places);
            for (int i = 0, found = tally(places, (int) length, counts, fresh); i < found; i++) {
                firsts.setLong(written++, places[fresh[i]]);
                firsts.setLong(written++, row + fresh[i]);
            }
        }
        return new Stripe(counts, firsts.slice(0, written * Long.BYTES));
    }

    /// Finds the places of one block's counters, and returns its length.
    private int read(Chunks column, long row, long end, long[] places) {
        int chunk = column.chunkOf(row);
        long from = row - column.start(chunk);
        int count = (int) Math.min(Words.BLOCK, Math.min(end, column.start(chunk + 1)) - row);
        reader.read(column.get(chunk), from, count, places);
        subtract(places, count, least, laneBits);
        Words.replaceNulls(column.get(chunk).valid().from(from), count, places, nullPlace);
        return count;
    }

    private static void subtract(long[] values, int count, long least, long laneBits) {
        for (int i = 0; i < count; i++) {
            values[i] = (values[i] - least) & laneBits;
        }
    }

    /// Lists the rows that are the first at their place, and returns their number.
    private static int tally(long[] places, int count, int[] counts, int[] fresh) {
        int found = 0;
        for (int i = untilFresh(places, 0, count, counts); i < count; i = untilFresh(places, i + 1, count, counts)) {
            fresh[found++] = i;
        }
        return found;
    }

    private static int untilFresh(long[] places, int from, int to, int[] counts) {
        for (int i = from; i < to; i++) {
            if (counts[(int) places[i]]++ == 0) {
                return i;
            }
        }
        return to;
    }

    /// Gives the next ids to a stripe's new values, and returns how many there are now.
    private static int number(Stripe stripe, int known, Buffer idsFromOne, Buffer firstRows, Buffer counts) {
        int size = known;
        for (long i = 0, end = stripe.size(); i < end; i++) {
            long place = stripe.firsts.getLong(2 * i);
            if (idsFromOne.getInt(place) == 0) {
                firstRows.setLong(size, stripe.firsts.getLong(2 * i + 1));
                idsFromOne.setInt(place, ++size);
            }
            if (counts.size() > 0) {
                int id = idsFromOne.getInt(place) - 1;
                counts.setLong(id, counts.getLong(id) + stripe.counts[(int) place]);
            }
        }
        return size;
    }

    private void writeIds(Chunks column, Pieces.Piece piece, Buffer idsFromOne, Buffer ids) {
        long[] places = new long[Words.BLOCK];
        for (long row = piece.from(), length; row < piece.to(); row += length) {
            length = read(column, row, piece.to(), places);
            lookUp(places, (int) length, idsFromOne, ids.from(row * Integer.BYTES));
        }
    }

    private static void lookUp(long[] places, int count, Buffer idsFromOne, Buffer ids) {
        for (int i = 0; i < count; i++) {
            ids.setInt(i, idsFromOne.getInt(places[i]) - 1);
        }
    }
}
