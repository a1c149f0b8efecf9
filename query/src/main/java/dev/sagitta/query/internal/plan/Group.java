package dev.sagitta.query.internal.plan;

import static java.util.Objects.requireNonNull;

import dev.sagitta.compute.Expression;
import dev.sagitta.compute.Expressions;
import dev.sagitta.compute.internal.aggregate.Accumulator;
import dev.sagitta.compute.internal.aggregate.Aggregate;
import dev.sagitta.compute.internal.aggregate.AggregateDefinitions;
import dev.sagitta.compute.internal.expression.Prepared;
import dev.sagitta.compute.internal.hash.RowKeys;
import dev.sagitta.compute.internal.select.Decoding;
import dev.sagitta.core.ArgumentException;
import dev.sagitta.core.SagittaException;
import dev.sagitta.core.internal.data.Structs;
import dev.sagitta.core.internal.loop.Tasks;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.query.internal.group.GroupSpec;
import dev.sagitta.query.internal.group.Grouping;
import dev.sagitta.query.internal.run.Batch;
import dev.sagitta.query.internal.run.Flows;
import dev.sagitta.query.internal.run.Meter;
import dev.sagitta.query.internal.run.Run;
import dev.sagitta.type.DataType;
import dev.sagitta.type.Field;
import dev.sagitta.type.Schema;
import dev.sagitta.type.StructType;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// A row for each distinct key, or one row if there are no keys, with the aggregates of its rows.
public record Group(Plan input, List<Expression> keys, List<Measure> measures, Schema schema) implements Stage {

    /// An aggregate under its name.
    ///
    /// @param values null for one that only counts rows
    record Measure(
            String name, Aggregate aggregate, @Nullable Expression values, List<@Nullable Object> options) {
        Supplier<Accumulator> starter(DataType type, Scope scope) {
            try {
                return aggregate.starter(type, options, scope);
            } catch (SagittaException e) {
                throw e.at(aggregate.name());
            }
        }

        @Override
        public String toString() {
            String written = aggregate.name() + "(" + (values == null ? "" : values) + ")";
            return written.equals(name) ? name : name + " = " + written;
        }
    }

    /// Each result may be any expression of aggregates and keys.
    public static Plan of(Plan input, List<Expression> keys, List<Expression> results) {
        Set<String> keyNames = keys.stream().map(Expression::name).collect(Collectors.toSet());
        Set<String> taken = new HashSet<>(keyNames);
        Map<Expression, Measure> measures = new LinkedHashMap<>();
        List<Expression> columns = new ArrayList<>(
                keys.stream().map(key -> Expressions.col(key.name())).toList());
        for (Expression result : results) {
            Expression ofMeasures = Formulas.rewrite(result, part -> switch (part) {
                case Expression.Call call
                when aggregateOf(call) != null ->
                    Expressions.col(measures.computeIfAbsent(
                                    call,
                                    _ -> measure(
                                            call,
                                            call.equals(Formulas.bare(result)) ? result.name() : call.toString(),
                                            taken))
                            .name());
                case Expression.Column(String name)
                when !keyNames.contains(name) ->
                    throw new ArgumentException(
                            "the column \"" + input.schema().field(name).name()
                                    + "\" is no key, so it must be inside an aggregate, such as sum or first");
                default -> null;
            });
            columns.add(ofMeasures.name().equals(result.name()) ? ofMeasures : ofMeasures.as(result.name()));
        }
        return Project.of(checked(input, keys, List.copyOf(measures.values())), columns);
    }

    @Override
    public String describe() {
        String listed = measures.stream().map(Measure::toString).collect(Collectors.joining(", "));
        return keys.isEmpty()
                ? "aggregate " + listed
                : "group by " + Formulas.describe(keys) + (listed.isEmpty() ? "" : ": " + listed);
    }

    @Override
    public Plan narrowed(Set<String> wanted, List<Expression> later) {
        List<Measure> kept = measures.stream()
                .filter(measure -> wanted.contains(measure.name()))
                .toList();
        return checked(input.narrowed(Names.with(Set.of(), arguments(keys, kept)), List.of()), keys, kept);
    }

    @Override
    public boolean holdsRows() {
        return !keys.isEmpty();
    }

    @Override
    public Tasks<Batch> tasks(Run run, Meter meter) {
        Prepared arguments = Formulas.prepare(arguments(keys, measures), input.schema(), run);
        GroupSpec spec = spec(input.schema(), keys, measures, run.scope());
        StructType given = new StructType(
                arguments.types().stream().map(type -> Field.of("", type)).toList());
        Tasks<Batch> rows = Flows.map(
                Flows.sliced(input.open(run)),
                batch -> meter.time(
                        () -> Batch.of(scratch -> Structs.of(given, batch.length(), arguments.apply(batch, scratch)))));
        return Flows.after(() -> run.own(new Grouping(spec, run.budget(meter))).run(rows, run));
    }

    private static Group checked(Plan input, List<Expression> keys, List<Measure> measures) {
        try (Scope scratch = Scope.open()) {
            Schema schema = Schema.of(
                    spec(input.schema(), keys, measures, scratch).output().fields());
            return new Group(input, List.copyOf(keys), measures, Names.requireDistinct(schema));
        }
    }

    private static GroupSpec spec(Schema schema, List<Expression> keys, List<Measure> measures, Scope scope) {
        List<Expression> arguments = arguments(keys, measures);
        List<DataType> types = Formulas.types(arguments, schema);
        List<Field> input = IntStream.range(0, types.size())
                .mapToObj(i -> Field.of(arguments.get(i).name(), Decoding.valueType(types.get(i))))
                .toList();
        List<Field> output = new ArrayList<>(input.subList(0, keys.size()));
        output.forEach(RowKeys::requireKey);
        List<GroupSpec.Measure> bound = new ArrayList<>();
        for (Measure measure : measures) {
            int column = measure.values == null ? -1 : arguments.indexOf(measure.values);
            Supplier<Accumulator> start = measure.starter(
                    column < 0 ? GroupSpec.NO_COLUMNS : input.get(column).type(), scope);
            try (Accumulator trial = start.get()) {
                output.add(Field.of(measure.name, trial.finish(1, scope).type()));
                bound.add(new GroupSpec.Measure(start, column, trial.isBounded()));
            } catch (SagittaException e) {
                throw e.at(measure.name);
            }
        }
        return new GroupSpec(new StructType(input), keys.size(), bound, new StructType(output));
    }

    /// The keys, then each other expression that an aggregate takes.
    private static List<Expression> arguments(List<Expression> keys, List<Measure> measures) {
        Stream<Expression> values = measures.stream().flatMap(measure -> Stream.ofNullable(measure.values));
        return Stream.concat(keys.stream(), values.distinct().filter(each -> !keys.contains(each)))
                .toList();
    }

    private static Measure measure(Expression.Call call, String name, Set<String> taken) {
        String own = Names.unused(name, taken);
        taken.add(own);
        Aggregate aggregate = requireNonNull(aggregateOf(call));
        List<@Nullable Object> given = call.arguments();
        if (aggregate.name().equals("count_all")) {
            return new Measure(own, aggregate, null, List.of());
        }
        if (given.isEmpty() || !(given.getFirst() instanceof Expression values)) {
            throw new ArgumentException("its first argument must be an expression, such as col(\"name\")")
                    .at(call.function());
        }
        return new Measure(own, aggregate, values, given.subList(1, given.size()));
    }

    private static @Nullable Aggregate aggregateOf(Expression.Call call) {
        return AggregateDefinitions.find(call.function().replaceFirst("^hash_", ""));
    }
}
