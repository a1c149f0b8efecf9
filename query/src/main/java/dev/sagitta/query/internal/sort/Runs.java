package dev.sagitta.query.internal.sort;

import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Cuts;
import dev.sagitta.core.internal.data.Gather;
import dev.sagitta.core.internal.data.Structs;
import dev.sagitta.core.internal.data.Trim;
import dev.sagitta.core.internal.loop.Task;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.query.internal.run.Batch;
import dev.sagitta.query.internal.run.Budget;
import dev.sagitta.query.internal.run.Flows;
import dev.sagitta.query.internal.run.HeldRows;
import dev.sagitta.query.internal.run.Piece;
import dev.sagitta.query.internal.run.Run;
import dev.sagitta.query.internal.run.SpillFile;
import dev.sagitta.type.StructType;
import java.util.ArrayList;
import java.util.List;

/// Sorted runs of rows in a spill file, and the keys of each batch's first row in memory.
final class Runs implements Piece {
    private final SpillFile file;
    private final long batchBytes;
    private final int[] keys;
    private final Order keyOrder;
    private final HeldRows firstKeys;
    // The number of each run's first batch, and then the number of batches.
    private final List<Integer> starts = new ArrayList<>(List.of(0));

    /// A batch that is larger than `batchBytes`, as one of unusually wide rows is, is cut.
    Runs(Order order, Budget budget, long batchBytes) {
        this.file = budget.spillFile(order.schema().toStruct());
        this.batchBytes = batchBytes;
        this.keys = order.keys().stream()
                .mapToInt(key -> order.schema().indexOf(key.column()))
                .distinct()
                .toArray();
        this.keyOrder = new Order(order.schema().select(keys), order.keys());
        this.firstKeys = new HeldRows(keyOrder.schema().toStruct());
    }

    void add(Task<Batch> sorted, Run run) {
        StructType keyType = keyOrder.schema().toStruct();
        try (HeldRows own = new HeldRows(keyType)) {
            Flows.consume(sorted, batch -> {
                for (ArrayData rows : Cuts.of(batch, Long.MAX_VALUE, batchBytes)) {
                    run.check();
                    file.write(rows);
                    copy(List.of(Structs.select(keyType, rows.slice(0, 1), keys)), own);
                }
            });
            copy(own.rows().arrays(), firstKeys);
        }
        starts.add((int) firstKeys.length());
    }

    int count() {
        return starts.size() - 1;
    }

    /// The number of a run's first batch.
    int start(int run) {
        return starts.get(run);
    }

    /// The batches from `from` up to `to`, numbered from 0, in the order of their first rows.
    Sorted byFirstRow(int from, int to) {
        return Sorted.of(firstKeys.rows().slice(from, to - from), keyOrder, () -> {});
    }

    Batch read(int batch) {
        return file.read(batch);
    }

    @Override
    public void close() {
        firstKeys.close();
        file.close();
    }

    private static void copy(List<ArrayData> rows, HeldRows target) {
        try (Scope scratch = Scope.open()) {
            target.add(Trim.of(Gather.concatenate(rows.getFirst().type(), rows, scratch), scratch));
        }
    }
}
