package dev.sagitta.text.internal.write;

import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Cuts;
import dev.sagitta.core.internal.loop.Task;
import dev.sagitta.core.internal.loop.Tasks;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Cuts batches into slices whose text stays in cache, and makes something of each.
final class Slices<T> implements Tasks<T> {
    private static final int USUAL_WEIGHT = 1 << 20;
    private static final int MOST_WEIGHT = 16 << 20;
    // Fewer rows would not repay the work for each column of a wide table.
    private static final int FEWEST_ROWS = 256;
    private static final int MOST_ROWS = 16_384;

    private final Iterator<ArrayData> batches;
    private final Maker<T> maker;
    private @Nullable ArrayData batch;
    private long done;
    private long step;
    private boolean started;

    interface Maker<T> {
        T make(ArrayData rows, boolean first);
    }

    /// Each batch has rows.
    Slices(List<ArrayData> batches, Maker<T> maker) {
        this.batches = batches.iterator();
        this.maker = maker;
    }

    @Override
    public @Nullable Task<T> next() {
        if (batch == null || done == batch.length()) {
            if (!batches.hasNext()) {
                return null;
            }
            batch = batches.next();
            done = 0;
            ArrayData sample = batch.slice(0, Math.min(batch.length(), Long.SIZE));
            step = Math.clamp(
                    Cuts.rowsPerPiece(sample.length(), Weights.of(sample), USUAL_WEIGHT), FEWEST_ROWS, MOST_ROWS);
        }
        ArrayData slice = batch.slice(done, Math.min(step, batch.length() - done));
        Task<T> task = new Halving(slice, !started);
        done += slice.length();
        started = true;
        return task;
    }

    /// Halves a slice for as long as it is too heavy.
    private final class Halving implements Task<T> {
        private final Deque<ArrayData> waiting = new ArrayDeque<>();
        private boolean first;

        Halving(ArrayData slice, boolean first) {
            this.first = first;
            waiting.push(slice);
        }

        @Override
        public @Nullable T next() {
            ArrayData rows = waiting.poll();
            if (rows == null) {
                return null;
            }
            while (rows.length() > 1 && Weights.of(rows) > MOST_WEIGHT) {
                long half = rows.length() / 2;
                waiting.push(rows.slice(half, rows.length() - half));
                rows = rows.slice(0, half);
            }
            T made = maker.make(rows, first);
            first = false;
            return made;
        }
    }
}
