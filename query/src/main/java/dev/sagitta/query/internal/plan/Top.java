package dev.sagitta.query.internal.plan;

import dev.sagitta.compute.Expression;
import dev.sagitta.core.internal.data.Chunks;
import dev.sagitta.core.internal.loop.Tasks;
import dev.sagitta.query.internal.run.Batch;
import dev.sagitta.query.internal.run.Flows;
import dev.sagitta.query.internal.run.HeldRows;
import dev.sagitta.query.internal.run.Meter;
import dev.sagitta.query.internal.run.Run;
import dev.sagitta.query.internal.sort.Order;
import dev.sagitta.type.Schema;
import java.util.List;
import java.util.Set;

/// The first rows of a sort, in memory for little more than those.
record Top(Sort sort, long count) implements Plan {
    private static final long LEAST_THINNED = 4096;

    @Override
    public Schema schema() {
        return sort.schema();
    }

    @Override
    public List<Plan> inputs() {
        return sort.inputs();
    }

    @Override
    public String describe() {
        return "select the first " + count + " by " + sort.order();
    }

    @Override
    public Plan narrowed(Set<String> wanted, List<Expression> later) {
        return new Top(sort.narrowed(wanted, List.of()), count);
    }

    @Override
    public Tasks<Batch> tasks(Run run, Meter meter) {
        Order order = sort.order();
        Tasks<Batch> candidates = Flows.map(
                sort.input().open(run),
                rows -> meter.time(
                        () -> rows.length() <= count ? Batch.holding(rows) : order.first(Chunks.of(rows), count)));
        HeldRows best = run.own(new HeldRows(schema().toStruct()));
        return Flows.after(() -> {
            Flows.consume(
                    run.inOrder(candidates, true),
                    rows -> meter.run(() -> {
                        best.add(rows);
                        if (best.length() > Math.max(LEAST_THINNED, 2 * count)) {
                            try (Batch fewer = order.first(best.rows(), count)) {
                                best.close();
                                best.add(fewer.rows());
                            }
                        }
                    }));
            return Tasks.numbered(
                    1,
                    _ -> meter.timed(
                            Flows.deferred(() -> order.first(best.rows(), count).slices())));
        });
    }
}
