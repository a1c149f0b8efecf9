package dev.sagitta.query.internal.plan;

import dev.sagitta.compute.Expression;
import dev.sagitta.core.ArgumentException;
import dev.sagitta.core.internal.data.Chunks;
import dev.sagitta.core.internal.loop.Task;
import dev.sagitta.core.internal.loop.Tasks;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.query.internal.run.Batch;
import dev.sagitta.query.internal.run.Flows;
import dev.sagitta.query.internal.run.HeldRows;
import dev.sagitta.query.internal.run.Meter;
import dev.sagitta.query.internal.run.Run;
import dev.sagitta.type.StructType;
import java.util.List;
import java.util.Set;

/// Cuts the rows into batches of one size, and a last one.
public record Rebatch(Plan input, long rows) implements Stage {
    public Rebatch {
        if (rows < 1) {
            throw new ArgumentException("the rows in a batch must be at least 1, not " + rows);
        }
    }

    @Override
    public String describe() {
        return "cut into batches of " + rows;
    }

    @Override
    public Plan narrowed(Set<String> wanted, List<Expression> later) {
        return new Rebatch(input.narrowed(wanted, List.of()), rows);
    }

    @Override
    public Tasks<Batch> tasks(Run run, Meter meter) {
        Task<Batch> batches = run.inOrder(input.open(run), false);
        StructType type = schema().toStruct();
        HeldRows waiting = run.own(new HeldRows(type));
        return Flows.slow(() -> {
            while (waiting.length() < rows) {
                try (Batch batch = batches.next()) {
                    if (batch == null) {
                        break;
                    }
                    waiting.add(batch.rows());
                }
            }
            if (waiting.length() == 0) {
                return null;
            }
            Scope scope = Scope.open();
            Chunks all = scope.hold(waiting.rows());
            long count = Math.min(rows, all.length());
            waiting.close();
            all.slice(count, all.length() - count).arrays().forEach(waiting::add);
            return Flows.closing(meter.timed(Task.of(() -> Batch.of(all.slice(0, count)::combine))), scope::close);
        });
    }
}
