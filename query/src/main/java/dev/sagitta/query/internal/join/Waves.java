package dev.sagitta.query.internal.join;

import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Bitmap;
import dev.sagitta.core.internal.loop.Task;
import dev.sagitta.core.internal.loop.Tasks;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.query.internal.run.Batch;
import dev.sagitta.query.internal.run.Budget;
import dev.sagitta.query.internal.run.Dealt;
import dev.sagitta.query.internal.run.Flows;
import dev.sagitta.query.internal.run.Piece;
import dev.sagitta.query.internal.run.Run;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Probes a table with a [SplitIndex], many left batches at a time and in their order.
///
/// The first waves are small, so that a limit or a stream gets its first rows soon.
final class Waves implements Piece {
    private static final long FIRST_BYTES = 1 << 20;
    private static final long USUAL_BYTES = 256 << 20;
    // Each wave brings the whole index into cache once, so a large index needs large waves.
    private static final long BYTES_PER_RIGHT_ROW = 200;
    private static final int GROWTH = 8;
    // The dealt keys, their order and their ids.
    private static final int BYTES_PER_ROW = 24;

    private final JoinTable table;
    private final SplitIndex index;
    private final Budget budget;
    private final Task<Probe> probes;
    private final Deque<Probe> wave = new ArrayDeque<>();
    private long bytes = FIRST_BYTES;

    /// A left batch, whose scope also holds the rest.
    private record Probe(Batch left, Bitmap valid, SplitIndex.Lookup lookup) implements Piece {
        @Override
        public void close() {
            left.close();
        }
    }

    Waves(JoinTable table, SplitIndex index, Tasks<Batch> left, Budget budget, Run run) {
        this.table = table;
        this.index = index;
        this.budget = budget;
        this.probes = run.inOrder(Flows.map(left, rows -> budget.meter().time(() -> deal(rows))), false);
    }

    /// A task for each batch of the next wave, or null at the end.
    @Nullable
    Tasks<Batch> next() {
        for (long room = Math.min(bytes, budget.bytes() / 4); room >= 0; ) {
            Probe probe = probes.next();
            if (probe == null) {
                break;
            }
            wave.add(probe);
            room -= probe.left.bytes() + BYTES_PER_ROW * (probe.left.length() + Dealt.PARTITIONS);
        }
        bytes = Math.min(GROWTH * bytes, Math.max(USUAL_BYTES, BYTES_PER_RIGHT_ROW * table.rows.length()));
        budget.meter().run(() -> index.find(wave.stream().map(Probe::lookup).toList()));
        return wave.isEmpty()
                ? null
                : () -> wave.isEmpty() ? null : budget.meter().timed(pairs(wave.remove()));
    }

    @Override
    public void close() {
        wave.forEach(Probe::close);
    }

    private Probe deal(ArrayData rows) {
        try (Scope scratch = Scope.open()) {
            ArrayData keys = table.spec.keys(true, rows, scratch);
            SplitIndex.Lookup lookup = index.lookup(keys, scratch);
            Batch left = Batch.holding(rows);
            Stream.of(keys, lookup.keys(), lookup.order().origins(), lookup.found())
                    .forEach(left.scope()::hold);
            return new Probe(left, keys.valid(), lookup);
        }
    }

    private Task<Batch> pairs(Probe probe) {
        return Flows.closing(Flows.deferred(() -> table.probe(probe.left, probe.valid, probe.lookup::ids)), probe);
    }
}
