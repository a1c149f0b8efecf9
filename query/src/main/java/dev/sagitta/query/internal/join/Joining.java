package dev.sagitta.query.internal.join;

import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Cuts;
import dev.sagitta.core.internal.loop.Task;
import dev.sagitta.core.internal.loop.Tasks;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.query.internal.run.Batch;
import dev.sagitta.query.internal.run.Budget;
import dev.sagitta.query.internal.run.Dealt;
import dev.sagitta.query.internal.run.Flows;
import dev.sagitta.query.internal.run.HeldRows;
import dev.sagitta.query.internal.run.Load;
import dev.sagitta.query.internal.run.Meter;
import dev.sagitta.query.internal.run.Partitions;
import dev.sagitta.query.internal.run.Piece;
import dev.sagitta.query.internal.run.Run;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Joins two inputs of any size. The right one is kept in memory, and if it does not fit, both are dealt into
/// partitions that do.
public final class Joining implements Piece {
    private final JoinSpec spec;
    private final Budget budget;
    private final int level;
    private final HeldRows held;
    private final Load load = new Load();
    private final Partitions lefts;
    private final Partitions rights;
    private boolean deals;
    private @Nullable JoinTable table;

    public Joining(JoinSpec spec, Budget budget) {
        this(spec, budget, 0);
    }

    private Joining(JoinSpec spec, Budget budget, int level) {
        this.spec = spec;
        this.budget = budget;
        this.level = level;
        this.held = new HeldRows(spec.rightType());
        this.lefts = new Partitions(spec.leftType(), budget);
        this.rights = new Partitions(spec.rightType(), budget);
    }

    /// The result, with all threads at work.
    public Tasks<Batch> run(Tasks<Batch> left, Tasks<Batch> right, Run run) {
        Meter meter = budget.meter();
        Flows.consume(run.inOrder(right, true), rows -> meter.run(() -> addRight(rows)));
        if (deals) {
            meter.run(rights::spill);
            Flows.forEach(
                    run.inOrder(Flows.map(left, rows -> meter.time(() -> deal(true, rows))), true),
                    dealt -> meter.run(() -> add(dealt, lefts)));
            meter.run(lefts::spill);
            return Flows.wrap(partitions(), meter::timed);
        }
        JoinTable built = meter.time(() -> JoinTable.of(spec, held, true));
        table = built;
        Tasks<Batch> pairs = built.index instanceof SplitIndex split
                ? Flows.staged(run.own(new Waves(built, split, left, budget, run))::next)
                : Flows.wrap(left, task -> Flows.flatMap(task, batch -> meter.timed(built.probe(batch))));
        if (!spec.kind().keepsRight()) {
            return pairs;
        }
        // Taking the pairs in order is what tells when the last probe has ended.
        return Flows.concat(List.of(
                () -> Flows.each(run.inOrder(pairs, false)), () -> Flows.wrap(built.unmatched(), meter::timed)));
    }

    @Override
    public void close() {
        try (held;
                lefts;
                rights;
                JoinTable _ = table) {
            table = null;
        }
    }

    private void addRight(ArrayData rows) {
        if (deals) {
            add(deal(false, rows), rights);
            return;
        }
        held.add(rows);
        load.add(JoinTable.weight(Cuts.bytes(rows), rows.length()));
        if (load.exceeds(budget.bytes())) {
            deals = true;
            try (held) {
                held.rows().arrays().forEach(this::addRight);
            }
        }
    }

    private Dealt deal(boolean isLeft, ArrayData rows) {
        try (Scope scratch = Scope.open()) {
            return Dealt.of(rows, spec.keys(isLeft, rows, scratch), level);
        }
    }

    private void add(Dealt dealt, Partitions side) {
        side.add(dealt);
        if (side.holdsMoreThan(budget.bytes() / 2)) {
            side.spill();
        }
    }

    private Tasks<Batch> partitions() {
        Budget each = level == 0 ? budget.perThread() : budget;
        return Tasks.numbered(
                Dealt.PARTITIONS,
                partition -> Flows.deferred(() -> {
                    if (lefts.length(partition) == 0 && (!spec.kind().keepsRight() || rights.length(partition) == 0)) {
                        return Task.none();
                    }
                    long length = rights.length(partition);
                    boolean divides = JoinTable.weight(rights.bytesPerRow() * (double) length, length) > each.bytes()
                            && rights.isDivisible(partition, level);
                    Joining part = new Joining(spec, each, level + 1);
                    return Flows.closing(
                            Flows.deferred(() -> divides
                                    ? part.divided(lefts.read(partition), rights.read(partition))
                                    : part.whole(lefts.read(partition), rights.read(partition))),
                            part);
                }));
    }

    /// The result for one partition that fits, on one thread.
    private Task<Batch> whole(Task<Batch> left, Task<Batch> right) {
        Flows.consume(right, held::add);
        JoinTable built = JoinTable.of(spec, held, false);
        table = built;
        return Flows.inTurn(Tasks.numbered(
                2, stage -> stage == 0 ? Flows.flatMap(left, built::probe) : Flows.inTurn(built.unmatched())));
    }

    /// The result for one partition that must be dealt again, on one thread.
    private Task<Batch> divided(Task<Batch> left, Task<Batch> right) {
        Flows.consume(Flows.flatMap(right, Batch::slices), rows -> add(deal(false, rows), rights));
        rights.spill();
        Flows.consume(Flows.flatMap(left, Batch::slices), rows -> add(deal(true, rows), lefts));
        lefts.spill();
        return Flows.inTurn(partitions());
    }
}
