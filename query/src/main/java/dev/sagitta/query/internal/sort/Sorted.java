package dev.sagitta.query.internal.sort;

import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Chunks;
import dev.sagitta.core.internal.loop.Parallel;
import dev.sagitta.core.internal.loop.Task;
import dev.sagitta.core.internal.loop.Tasks;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.query.internal.run.Batch;
import dev.sagitta.query.internal.run.Flows;
import dev.sagitta.query.internal.run.Meter;
import dev.sagitta.query.internal.run.Piece;
import dev.sagitta.query.internal.run.RowStore;

/// Rows in memory, and their numbers in order.
record Sorted(RowStore rows, Buffer order, Scope scope) implements Piece {
    /// What sorting takes for each row, besides two copies of it.
    static final int BYTES_PER_ROW = 32;

    /// `release` is called once the input is no longer needed.
    static Sorted of(Chunks input, Order keys, Piece release) {
        try (Scope scratch = Scope.open()) {
            RowStore rows = RowStore.of(input, scratch);
            release.close();
            Buffer order = keys.sort(rows, scratch);
            Scope own = Scope.open();
            return new Sorted(own.hold(rows), own.hold(order), own);
        }
    }

    /// The memory that rows need while they are sorted.
    static long weight(double bytes, long rows) {
        return (long) (2 * bytes) + BYTES_PER_ROW * rows;
    }

    /// The first rows of the order, in batches. Each task keeps the rows, and this is closed after the last.
    Tasks<Batch> batches(long count, long batchRows, Meter meter) {
        Tasks<Batch> tasks = Tasks.numbered(Parallel.pieceCount(count, batchRows), index -> {
            Scope own = Scope.open();
            own.hold(rows);
            long from = index * batchRows;
            ArrayData indices = Order.indices(own.hold(order)).slice(from, Math.min(batchRows, count - from));
            return Flows.closing(
                    meter.timed(Task.of(() -> Batch.of(scratch -> rows.take(indices, scratch)))), own::close);
        });
        return () -> {
            Task<Batch> task = tasks.next();
            if (task == null) {
                close();
            }
            return task;
        };
    }

    @Override
    public void close() {
        scope.close();
    }
}
