package dev.sagitta.query.internal.group;

import dev.sagitta.compute.internal.hash.RowKeys;
import dev.sagitta.compute.internal.run.Pieces;
import dev.sagitta.compute.internal.run.Portion;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Structs;
import dev.sagitta.core.internal.loop.Parallel;
import dev.sagitta.core.internal.loop.Task;
import dev.sagitta.core.internal.loop.Tasks;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.query.internal.run.Batch;
import dev.sagitta.query.internal.run.Budget;
import dev.sagitta.query.internal.run.Dealt;
import dev.sagitta.query.internal.run.Flows;
import dev.sagitta.query.internal.run.Partitions;
import dev.sagitta.query.internal.run.Piece;
import dev.sagitta.type.Field;
import dev.sagitta.type.StructType;
import dev.sagitta.type.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.stream.Stream;

/// Groups that are too many for the cache. Rows are dealt by their keys, and each partition has groups of its own.
///
/// Rows wait until there are many, and then go into their groups. Once the groups take much of the memory, rows are
/// spilled instead, and each partition is completed by itself at the end.
final class ManyGroups implements Piece {
    /// More waiting rows would save no more time.
    private static final long MOST_WAITING_BYTES = 512 << 20;

    private final GroupSpec spec;
    private final Budget budget;
    private final int level;
    private final Partitions waiting;
    private final List<Groups> groups;
    private long groupCount;
    // The groups of the partition that was completed last. Any other has about as many.
    private volatile int lastSize;

    ManyGroups(GroupSpec spec, Budget budget, int level) {
        this.spec = spec;
        this.budget = budget;
        this.level = level;
        this.waiting = new Partitions(spec.input(), budget);
        this.groups =
                Stream.generate(() -> new Groups(spec)).limit(Dealt.PARTITIONS).toList();
    }

    /// Takes the rows over.
    void add(Dealt rows, boolean maySpill) {
        waiting.add(rows);
        long room = budget.bytes() / 2;
        long perGroup = spec.bytesPerGroup(waiting.bytesPerRow());
        if (spec.isBounded() && !waiting.hasSpilled() && groupCount * perGroup < room / 2) {
            if ((groupCount + waiting.length()) * perGroup > room
                    || waiting.holdsMoreThan(Math.min(room, MOST_WAITING_BYTES))) {
                absorbWaiting();
            }
        } else if (maySpill && waiting.holdsMoreThan(room)) {
            waiting.spill();
        }
    }

    /// Adds groups whose rows come after all so far, of which none has been spilled.
    void add(Groups later) {
        absorbWaiting();
        StructType numbered =
                new StructType(Stream.concat(spec.keyType().fields().stream(), Stream.of(Field.of("id", Types.int32())))
                        .toList());
        for (Portion portion : Portion.of(later.keys(), Pieces.ROWS)) {
            try (Scope scratch = Scope.open()) {
                Buffer ids = scratch.allocate(portion.length(), Integer.BYTES);
                for (int row = 0; row < portion.length(); row++) {
                    ids.setInt(row, (int) portion.start() + row);
                }
                List<ArrayData> keys = spec.keys(portion.rows());
                List<ArrayData> columns = new ArrayList<>(keys);
                columns.add(ArrayData.of(Types.int32(), portion.length(), null, ids));
                try (Dealt dealt =
                        Dealt.of(Structs.of(numbered, portion.length(), columns), RowKeys.of(keys, scratch), level)) {
                    forEachPartition(partition -> {
                        if (dealt.size(partition) > 0) {
                            ArrayData own = dealt.rows(partition);
                            groups.get(partition)
                                    .merge(
                                            later,
                                            own,
                                            own.field(spec.keyCount()).rows(0));
                        }
                    });
                }
            }
        }
    }

    /// A task for each partition.
    Tasks<Batch> finish() {
        if (waiting.hasSpilled()) {
            waiting.spill();
        }
        Budget each = level == 0 ? budget.perThread() : budget;
        return Tasks.numbered(
                Dealt.PARTITIONS,
                partition -> Flows.deferred(() -> {
                    long most = waiting.length(partition) * spec.bytesPerGroup(waiting.bytesPerRow());
                    if (waiting.hasSpilled() && most > each.bytes() && waiting.isDivisible(partition, level)) {
                        ManyGroups finer = new ManyGroups(spec, each, level + 1);
                        return Flows.closing(
                                Flows.deferred(() -> finer.divide(groups.get(partition), waiting.read(partition))),
                                finer);
                    }
                    try (Groups own = groups.get(partition)) {
                        own.expect((int) Math.min(lastSize, waiting.length(partition)));
                        Flows.consume(waiting.read(partition), own::add);
                        lastSize = own.size();
                        return own.size() == 0 ? Task.none() : own.finish().slices();
                    }
                }));
    }

    @Override
    public void close() {
        groups.forEach(Groups::close);
        waiting.close();
    }

    /// The result for one partition of the level above, which would not fit as a whole.
    private Task<Batch> divide(Groups earlier, Task<Batch> rows) {
        try (earlier) {
            add(earlier);
        }
        Flows.consume(Flows.flatMap(rows, Batch::slices), batch -> add(spec.deal(batch, level), true));
        return Flows.inTurn(finish());
    }

    private void absorbWaiting() {
        if (waiting.length() > 0) {
            forEachPartition(partition -> Flows.consume(waiting.read(partition), groups.get(partition)::add));
            waiting.clear();
        }
    }

    private void forEachPartition(IntConsumer work) {
        Parallel.forEach(Dealt.PARTITIONS, work);
        groupCount = groups.stream().mapToLong(Groups::size).sum();
    }
}
