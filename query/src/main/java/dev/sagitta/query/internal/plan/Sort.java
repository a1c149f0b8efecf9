package dev.sagitta.query.internal.plan;

import dev.sagitta.compute.Expression;
import dev.sagitta.compute.Expressions;
import dev.sagitta.compute.SortKey;
import dev.sagitta.core.ArgumentException;
import dev.sagitta.core.internal.loop.Tasks;
import dev.sagitta.query.internal.run.Batch;
import dev.sagitta.query.internal.run.Flows;
import dev.sagitta.query.internal.run.Meter;
import dev.sagitta.query.internal.run.Run;
import dev.sagitta.query.internal.sort.Order;
import dev.sagitta.query.internal.sort.Sorting;
import java.util.List;
import java.util.Set;

/// Puts the rows in stable order.
public record Sort(Plan input, Order order) implements Stage {
    /// Up to this many first rows are selected as they pass, without sorting or keeping the others.
    private static final long MOST_SELECTED = 1 << 16;

    public static Sort of(Plan input, List<SortKey> keys) {
        if (keys.isEmpty()) {
            throw new ArgumentException("a sort needs at least one key");
        }
        return new Sort(input, new Order(input.schema(), keys));
    }

    @Override
    public String describe() {
        return "sort by " + order;
    }

    @Override
    public Sort narrowed(Set<String> wanted, List<Expression> later) {
        Set<String> needed = Names.with(
                wanted,
                order.keys().stream().map(key -> Expressions.col(key.column())).toList());
        return of(Project.exactly(input.narrowed(needed, later), Names.keep(schema(), needed)), order.keys());
    }

    @Override
    public Plan forFirst(long rows) {
        return rows <= MOST_SELECTED ? new Top(this, rows) : this;
    }

    @Override
    public boolean holdsRows() {
        return true;
    }

    @Override
    public Tasks<Batch> tasks(Run run, Meter meter) {
        Tasks<Batch> rows = input.open(run);
        return Flows.after(() -> {
            Sorting sorting = new Sorting(order, run, meter);
            Flows.consume(run.inOrder(rows, true), batch -> meter.run(() -> sorting.add(batch)));
            return meter.time(sorting::finish);
        });
    }
}
