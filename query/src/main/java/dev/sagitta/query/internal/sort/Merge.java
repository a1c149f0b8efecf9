package dev.sagitta.query.internal.sort;

import static java.util.Objects.requireNonNull;

import dev.sagitta.core.internal.data.Chunks;
import dev.sagitta.core.internal.loop.Parallel;
import dev.sagitta.core.internal.loop.Tasks;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.query.internal.run.Batch;
import dev.sagitta.query.internal.run.Meter;
import dev.sagitta.query.internal.run.Piece;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Merges sorted runs with the sort itself, in rounds.
///
/// Batches are loaded in the order of their first rows. Whatever comes before the first row of the last one loaded is
/// then in memory, and can go out. At most one batch of each run is left over, so a row is sorted about twice.
final class Merge implements Piece {
    private final Runs runs;
    private final Order order;
    private final Deque<Integer> unloaded = new ArrayDeque<>();
    // By number, which is the order of the input, so that ties stay as they were.
    private final TreeMap<Integer, Batch> loaded = new TreeMap<>();
    private @Nullable Sorted sorted;

    /// For the runs from `from` up to `to`.
    Merge(Runs runs, int from, int to, Order order) {
        this.runs = runs;
        this.order = order;
        int first = runs.start(from);
        try (Sorted batches = runs.byFirstRow(first, runs.start(to))) {
            for (long place = 0; place < batches.rows().length(); place++) {
                unloaded.add(first + (int) batches.order().getLong(place));
            }
        }
    }

    /// Loads up to `batches` more, and gives the rows that are safe. Null once there are none.
    @Nullable
    Tasks<Batch> round(int batches, long batchRows, Meter meter) {
        if (unloaded.isEmpty()) {
            return null;
        }
        List<Integer> numbers = Stream.generate(unloaded::poll)
                .limit(Math.min(batches, unloaded.size()))
                .toList();
        Map<Integer, Batch> target = Collections.synchronizedMap(loaded);
        Parallel.forEach(numbers.size(), i -> target.put(numbers.get(i), runs.read(numbers.get(i))));
        Chunks rows = new Chunks(
                order.schema().toStruct(),
                loaded.values().stream().map(Batch::rows).toList());
        Sorted all = Sorted.of(rows, order, () -> {});
        sorted = all;
        long safe = unloaded.isEmpty()
                ? rows.length()
                : placeOf(rows.start(loaded.headMap(numbers.getLast()).size()), all.order());
        keepAfter(safe, rows, all.order());
        return all.batches(safe, batchRows, meter);
    }

    @Override
    public void close() {
        loaded.values().forEach(Batch::close);
        loaded.clear();
        if (sorted != null) {
            sorted.close();
        }
    }

    private static long placeOf(long row, Buffer order) {
        long place = order.size() / Long.BYTES - 1;
        while (order.getLong(place) != row) {
            place--;
        }
        return place;
    }

    /// Cuts each batch down to its rows from a place in the order on, which are its last ones.
    private void keepAfter(long place, Chunks rows, Buffer order) {
        long[] kept = new long[rows.count()];
        for (long later = place; later < rows.length(); later++) {
            kept[rows.chunkOf(order.getLong(later))]++;
        }
        int chunk = 0;
        for (Integer number : List.copyOf(loaded.keySet())) {
            try (Batch batch = requireNonNull(loaded.remove(number))) {
                long count = kept[chunk++];
                if (count > 0) {
                    loaded.put(number, Batch.holding(batch.rows().slice(batch.length() - count, count)));
                }
            }
        }
    }
}
