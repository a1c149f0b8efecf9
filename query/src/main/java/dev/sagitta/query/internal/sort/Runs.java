package dev.sagitta.query.internal.sort;

import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Chunks;
import dev.sagitta.core.internal.data.Gather;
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
import dev.sagitta.type.DataType;
import java.util.ArrayList;
import java.util.List;

/// Sorted runs of rows in a spill file, and the first row of each batch in memory.
final class Runs implements Piece {
    private final SpillFile file;
    private final HeldRows firstRows;
    // The number of each run's first batch, and then the number of batches.
    private final List<Integer> starts = new ArrayList<>(List.of(0));

    Runs(DataType type, Budget budget) {
        file = budget.spillFile(type);
        firstRows = new HeldRows(type);
    }

    void add(Task<Batch> sorted, Run run) {
        try (HeldRows own = new HeldRows(firstRows.rows().type())) {
            Flows.consume(sorted, rows -> {
                run.check();
                file.write(rows);
                copy(List.of(rows.slice(0, 1)), own);
            });
            copy(own.rows().arrays(), firstRows);
        }
        starts.add((int) firstRows.length());
    }

    int count() {
        return starts.size() - 1;
    }

    /// The number of a run's first batch.
    int start(int run) {
        return starts.get(run);
    }

    /// One for each batch.
    Chunks firstRows() {
        return firstRows.rows();
    }

    Batch read(int batch) {
        return file.read(batch);
    }

    @Override
    public void close() {
        firstRows.close();
        file.close();
    }

    private static void copy(List<ArrayData> rows, HeldRows target) {
        try (Scope scratch = Scope.open()) {
            target.add(Trim.of(Gather.concatenate(rows.getFirst().type(), rows, scratch), scratch));
        }
    }
}
