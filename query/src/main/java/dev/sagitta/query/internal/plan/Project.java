package dev.sagitta.query.internal.plan;

import dev.sagitta.compute.Expression;
import dev.sagitta.compute.Expressions;
import dev.sagitta.compute.internal.expression.Prepared;
import dev.sagitta.core.internal.data.Structs;
import dev.sagitta.core.internal.loop.Tasks;
import dev.sagitta.query.internal.run.Batch;
import dev.sagitta.query.internal.run.Flows;
import dev.sagitta.query.internal.run.Meter;
import dev.sagitta.query.internal.run.Run;
import dev.sagitta.type.DataType;
import dev.sagitta.type.Field;
import dev.sagitta.type.Schema;
import dev.sagitta.type.StructType;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/// Computes a column for each expression.
public record Project(Plan input, List<Expression> expressions, Schema schema) implements Stage {
    /// A column that is only passed on or renamed keeps its nullability and metadata.
    public static Project of(Plan input, List<Expression> expressions) {
        List<DataType> types = Formulas.types(expressions, input.schema());
        List<Field> fields = IntStream.range(0, types.size())
                .mapToObj(i -> Formulas.bare(expressions.get(i)) instanceof Expression.Column(String name)
                        ? input.schema().field(name).withName(expressions.get(i).name())
                        : Field.of(expressions.get(i).name(), types.get(i)))
                .toList();
        return new Project(
                input,
                List.copyOf(expressions),
                Names.requireDistinct(new Schema(fields, input.schema().metadata())));
    }

    /// Exactly the columns of `schema`, which the input has.
    public static Plan exactly(Plan input, Schema schema) {
        return input.schema().equals(schema)
                ? input
                : new Project(
                        input, schema.names().stream().map(Expressions::col).toList(), schema);
    }

    @Override
    public String describe() {
        return "select " + Formulas.describe(expressions);
    }

    @Override
    public Plan narrowed(Set<String> wanted, List<Expression> later) {
        List<Expression> kept = expressions.stream()
                .filter(each -> wanted.contains(each.name()))
                .toList();
        Map<String, Expression> passedOn = expressions.stream()
                .filter(each -> Formulas.bare(each) instanceof Expression.Column)
                .collect(Collectors.toMap(Expression::name, Formulas::bare));
        List<Expression> earlier = later.stream()
                .filter(condition -> passedOn.keySet().containsAll(condition.columns()))
                .map(condition -> Formulas.rewrite(
                        condition, part -> part instanceof Expression.Column(String name) ? passedOn.get(name) : null))
                .toList();
        Plan narrow = input.narrowed(Names.with(Set.of(), kept), earlier);
        Schema own = Names.keep(schema, wanted);
        return narrow.schema().equals(own) && kept.stream().allMatch(Expression.Column.class::isInstance)
                ? narrow
                : new Project(narrow, kept, own);
    }

    @Override
    public Plan forFirst(long rows) {
        return new Project(input.forFirst(rows), expressions, schema);
    }

    @Override
    public Tasks<Batch> tasks(Run run, Meter meter) {
        Prepared columns = Formulas.prepare(expressions, input.schema(), run);
        StructType type = schema.toStruct();
        return Flows.map(
                input.open(run),
                rows -> meter.time(
                        () -> Batch.of(scratch -> Structs.of(type, rows.length(), columns.apply(rows, scratch)))));
    }
}
