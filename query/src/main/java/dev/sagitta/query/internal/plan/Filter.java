package dev.sagitta.query.internal.plan;

import dev.sagitta.compute.Expression;
import dev.sagitta.compute.internal.cast.Extensions;
import dev.sagitta.compute.internal.expression.Prepared;
import dev.sagitta.compute.internal.select.Selecting;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Structs;
import dev.sagitta.core.internal.loop.Tasks;
import dev.sagitta.query.internal.run.Batch;
import dev.sagitta.query.internal.run.Flows;
import dev.sagitta.query.internal.run.Meter;
import dev.sagitta.query.internal.run.Run;
import dev.sagitta.type.Schema;
import dev.sagitta.type.StructType;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/// Keeps the rows in which a condition is true, and of those only the columns in its schema.
public record Filter(Plan input, Expression condition, Schema schema) implements Stage {
    public static Filter of(Plan input, Expression condition) {
        Formulas.requireCondition(condition, input.schema());
        return new Filter(input, condition, input.schema());
    }

    @Override
    public String describe() {
        return "filter " + condition;
    }

    @Override
    public Plan narrowed(Set<String> wanted, List<Expression> later) {
        List<Expression> all = Stream.concat(Formulas.conjuncts(condition).stream(), later.stream())
                .toList();
        return new Filter(
                input.narrowed(Names.with(wanted, List.of(condition)), all), condition, Names.keep(schema, wanted));
    }

    @Override
    public Tasks<Batch> tasks(Run run, Meter meter) {
        Prepared test = Formulas.prepare(List.of(condition), input.schema(), run);
        int[] kept = Names.positions(schema, input.schema());
        StructType type = schema.toStruct();
        return Flows.map(
                input.open(run),
                rows -> meter.time(() -> Batch.of(scratch -> {
                    ArrayData mask = Extensions.plain(test.apply(rows, scratch).getFirst(), scratch);
                    return Selecting.filter(mask, scratch).apply(Structs.select(type, rows, kept));
                })));
    }
}
