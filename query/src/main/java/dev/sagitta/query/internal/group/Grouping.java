package dev.sagitta.query.internal.group;

import dev.sagitta.core.internal.loop.Task;
import dev.sagitta.core.internal.loop.Tasks;
import dev.sagitta.query.internal.run.Batch;
import dev.sagitta.query.internal.run.Budget;
import dev.sagitta.query.internal.run.Dealt;
import dev.sagitta.query.internal.run.Flows;
import dev.sagitta.query.internal.run.Meter;
import dev.sagitta.query.internal.run.Piece;
import dev.sagitta.query.internal.run.Run;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.LongAccumulator;
import org.jspecify.annotations.Nullable;

/// Groups an input of any size.
///
/// While groups are few, each task fills groups of its own, and those merge in order. From then on the tasks only deal
/// their rows, for [ManyGroups].
public final class Grouping implements Piece {
    /// Past these, merging groups takes longer than dealing their rows would.
    private static final int MOST_GROUPS_OF_A_TASK = 1 << 14;

    private static final int MOST_GROUPS = 1 << 16;

    /// Only dealt rows can be spilled, so past this, state that grows with its rows is not built until the end.
    private static final int MOST_KEPT_ROWS = 1 << 14;

    private final GroupSpec spec;
    private final Budget budget;
    private final Meter meter;
    private final Groups few;
    private final long mostRows;
    private final AtomicLong rowsInGroups = new AtomicLong();
    // Groups that tasks have begun, and that have not been merged.
    private final AtomicInteger unmerged = new AtomicInteger();
    private @Nullable ManyGroups many;
    private volatile boolean deals;
    // How many groups of the widest rows so far leave room for the others in flight.
    private final LongAccumulator fitting = new LongAccumulator(Math::min, Long.MAX_VALUE);

    public Grouping(GroupSpec spec, Budget budget) {
        this.spec = spec;
        this.budget = budget;
        this.meter = budget.meter();
        this.few = new Groups(spec);
        this.mostRows = spec.keyCount() == 0 || spec.isBounded() ? Long.MAX_VALUE : MOST_KEPT_ROWS;
    }

    /// Reads the whole input, and gives the result.
    public Tasks<Batch> run(Tasks<Batch> input, Run run) {
        Tasks<Piece> prepared = Flows.wrap(input, task -> Flows.closing(() -> next(task), task::close));
        Flows.forEach(run.inOrder(prepared, true), piece -> meter.run(() -> add(piece)));
        ManyGroups dealt = many;
        return Flows.wrap(
                dealt == null
                        ? Tasks.numbered(
                                1, _ -> Flows.deferred(() -> few.finish().slices()))
                        : meter.time(dealt::finish),
                meter::timed);
    }

    @Override
    public void close() {
        try (few;
                ManyGroups _ = many) {
            many = null;
        }
    }

    /// The next rows of a task, as groups or dealt.
    private @Nullable Piece next(Task<Batch> task) {
        Batch batch = task.next();
        if (batch == null) {
            return null;
        }
        try (batch) {
            if (!deals && rowsInGroups.get() == 0 && meter.time(() -> spec.startsWithManyKeys(batch.rows()))) {
                deals = true;
            }
            // Counted before the choice, so that nothing is spilled while groups may still come.
            unmerged.incrementAndGet();
            if (!deals) {
                return aggregate(batch, task);
            }
            unmerged.decrementAndGet();
            return meter.time(() -> spec.deal(batch.rows(), 0));
        }
    }

    private Groups aggregate(Batch first, Task<Batch> task) {
        Batch batch = first;
        Groups own = new Groups(spec);
        try {
            while (batch != null) {
                try (Batch rows = batch) {
                    meter.run(() -> own.add(rows.rows()));
                    if (spec.keyCount() > 0) {
                        double bytesPerRow = (double) rows.bytes() / (double) Math.max(1, rows.length());
                        fitting.accumulate(budget.bytes() / 8 / spec.bytesPerGroup(bytesPerRow));
                    }
                }
                if (own.size() > Math.min(MOST_GROUPS_OF_A_TASK, fitting.get())
                        || rowsInGroups.addAndGet(batch.length()) > mostRows) {
                    deals = true;
                }
                batch = deals ? null : task.next();
            }
            return own;
        } catch (RuntimeException | Error e) {
            own.close();
            throw e;
        }
    }

    private void add(Piece piece) {
        if (piece instanceof Dealt rows) {
            try (Batch _ = rows.batch()) {
                many().add(new Dealt(Batch.holding(rows.batch().rows()), rows.bounds()), unmerged.get() == 0);
            }
            return;
        }
        try (Groups later = (Groups) piece) {
            unmerged.decrementAndGet();
            if (many != null) {
                many.add(later);
                return;
            }
            few.merge(later);
        }
        if (few.size() > Math.min(MOST_GROUPS, fitting.get())) {
            deals = true;
        }
    }

    private ManyGroups many() {
        if (many == null) {
            many = new ManyGroups(spec, budget, 0);
            try (few) {
                many.add(few);
            }
        }
        return many;
    }
}
