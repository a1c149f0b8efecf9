package dev.sagitta.query.internal.sort;

import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Cuts;
import dev.sagitta.core.internal.loop.Tasks;
import dev.sagitta.query.internal.run.Batch;
import dev.sagitta.query.internal.run.Budget;
import dev.sagitta.query.internal.run.Flows;
import dev.sagitta.query.internal.run.HeldRows;
import dev.sagitta.query.internal.run.Load;
import dev.sagitta.query.internal.run.Meter;
import dev.sagitta.query.internal.run.Run;

/// Sorts any number of rows: in memory if they fit, and otherwise as sorted runs in a file, which are then merged.
public final class Sorting {
    /// A merge holds up to one batch of each run.
    private static final int MOST_RUNS_MERGED = 64;

    private final Order order;
    private final Run run;
    private final Budget budget;
    private final HeldRows held;
    private final Load load = new Load();
    private Runs runs;
    private double bytes;
    private long rows;

    public Sorting(Order order, Run run, Meter meter) {
        this.order = order;
        this.run = run;
        this.budget = run.budget(meter);
        this.held = run.own(new HeldRows(order.schema().toStruct()));
        this.runs = run.own(new Runs(order, budget, runBatchWeight()));
    }

    public void add(ArrayData batch) {
        double more = Cuts.bytes(batch);
        bytes += more;
        rows += batch.length();
        held.add(batch);
        load.add(Sorted.weight(more, batch.length()));
        if (load.exceeds(budget.bytes())) {
            spill();
        }
    }

    public Tasks<Batch> finish() {
        if (runs.count() == 0) {
            return sorted(Batch.rowsFor(bytesPerRow()), budget.meter());
        }
        spill();
        while (runs.count() > MOST_RUNS_MERGED) {
            try (Runs shorter = runs) {
                runs = run.own(new Runs(order, budget, runBatchWeight()));
                for (int from = 0; from < shorter.count(); from += MOST_RUNS_MERGED) {
                    int to = Math.min(shorter.count(), from + MOST_RUNS_MERGED);
                    runs.add(run.inOrder(merged(shorter, from, to, runBatchRows(), new Meter()), false), run);
                }
            }
        }
        return merged(runs, 0, runs.count(), Batch.rowsFor(bytesPerRow()), budget.meter());
    }

    private void spill() {
        if (held.length() > 0) {
            runs.add(run.inOrder(sorted(runBatchRows(), new Meter()), false), run);
        }
        load.clear();
    }

    private Tasks<Batch> sorted(long batchRows, Meter meter) {
        Sorted sorted = run.own(Sorted.of(held.rows(), order, held));
        return sorted.batches(sorted.rows().length(), batchRows, meter);
    }

    private Tasks<Batch> merged(Runs source, int from, int to, long batchRows, Meter meter) {
        Merge merge = run.own(new Merge(source, from, to, order));
        return Flows.staged(() -> meter.time(() -> merge.round(MOST_RUNS_MERGED, batchRows, meter)));
    }

    /// A round of a merge loads as many batches as it may have left over, and two rounds can be alive at once.
    private long runBatchWeight() {
        return Math.max(1, budget.bytes() / (4 * MOST_RUNS_MERGED));
    }

    private long runBatchRows() {
        long fitting = runBatchWeight() / Sorted.weight(bytesPerRow(), 1);
        return Math.clamp(fitting, 1, Batch.rowsFor(bytesPerRow()));
    }

    private double bytesPerRow() {
        return bytes / (double) Math.max(1, rows);
    }
}
