package dev.sagitta.compute.internal.aggregate;

import dev.sagitta.compute.CountMode;
import dev.sagitta.compute.Interpolation;
import dev.sagitta.compute.internal.cast.Extensions;
import dev.sagitta.compute.internal.function.Call;
import dev.sagitta.compute.internal.function.Definition;
import dev.sagitta.compute.internal.function.Options;
import dev.sagitta.compute.internal.hash.KeyForm;
import dev.sagitta.compute.internal.run.Failures;
import dev.sagitta.core.internal.data.Chunks;
import dev.sagitta.type.BooleanType;
import dev.sagitta.type.DataType;
import dev.sagitta.type.DecimalType;
import dev.sagitta.type.FloatType;
import dev.sagitta.type.IntType;
import dev.sagitta.type.NullType;
import dev.sagitta.type.Types;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// The functions that reduce a column, or each group of its rows.
public final class AggregateDefinitions {
    static final String ANY = "any type";
    private static final String NUMBERS = "numbers";
    private static final String FACTORS = "numbers or booleans";
    private static final UnaryOperator<Definition> NO_OPTIONS = UnaryOperator.identity();

    private AggregateDefinitions() {}

    /// The aggregate of this name, if it works on groups.
    public static @Nullable Aggregate find(String name) {
        return aggregates().stream()
                .filter(each -> each.name().equals(name))
                .findFirst()
                .orElse(null);
    }

    /// Every aggregate that works on groups.
    public static List<Aggregate> aggregates() {
        return Stream.of(arithmetic(), statistics(), choices(), collections())
                .flatMap(List::stream)
                .toList();
    }

    public static List<Definition> all() {
        Definition index = Definition.of(
                        Definition.Kind.AGGREGATE,
                        "index",
                        "The first row that equals `value`, or else -1.",
                        counting(call ->
                                Search.index(call.column(0), call.arguments().get(1))))
                .takes("what `equal` takes", "values", "value");
        List<Aggregate> aggregates = aggregates();
        return Stream.of(
                        aggregates.stream().flatMap(aggregate -> Stream.ofNullable(ofColumn(aggregate))),
                        Stream.of(index),
                        aggregates.stream()
                                .map(each -> each.name().equals("count_all") ? each.ofGroupsAlone() : each.ofGroups()))
                .flatMap(Function.identity())
                .toList();
    }

    private static @Nullable Definition ofColumn(Aggregate aggregate) {
        Definition plain = aggregate.ofColumn();
        return switch (aggregate.name()) {
            case "one", "list", "distinct" -> null;
            case "mode", "quantile", "tdigest" -> aggregate.ofColumnAsArray();
            case "count" -> plain.withBody(counting(call -> Counts.of(call.column(0), mode(call.options()))));
            case "count_all" -> plain.withBody(counting(call -> call.column(0).length()));
            case "count_distinct" ->
                plain.withBody(counting(call -> DistinctValues.count(
                        Extensions.values(call.column(0), call.scope()), mode(call.options()), call.scope())));
            default -> plain;
        };
    }

    private static List<Aggregate> arithmetic() {
        return List.of(
                sum("sum", "The total. One that does not fit its type fails.", Sums.Goal.SUM),
                sum("sum_wrapping", "The total, which for integers wraps around.", Sums.Goal.WRAPPING_SUM),
                sum("mean", "The average. Decimals and durations keep their type.", Sums.Goal.MEAN),
                plain(
                        "product",
                        "The product. One that does not fit its type fails.",
                        FACTORS,
                        (type, quorum) -> product(type, quorum, false)),
                plain(
                        "product_wrapping",
                        "The product, which for integers wraps around.",
                        FACTORS,
                        (type, quorum) -> product(type, quorum, true)),
                plain(
                        "any",
                        "Whether any value is true.",
                        "booleans",
                        (type, quorum) -> new Truths(type, quorum, true)),
                plain(
                        "all",
                        "Whether all values are true.",
                        "booleans",
                        (type, quorum) -> new Truths(type, quorum, false)));
    }

    private static List<Aggregate> statistics() {
        UnaryOperator<Definition> ddof = function -> quorum(function.option("ddof", 0L), 0);
        UnaryOperator<Definition> biased = function ->
                function.option("skip_nulls", true).option("biased", true).option("min_count", 0L);
        return List.of(
                new Aggregate(
                        "variance",
                        "The squared distances from the mean, divided by the count less `ddof`.",
                        NUMBERS,
                        ddof,
                        (type, options) -> Moments.variance(type, options, variance -> variance)),
                new Aggregate(
                        "stddev",
                        "The square root of the variance.",
                        NUMBERS,
                        ddof,
                        (type, options) -> Moments.variance(type, options, Math::sqrt)),
                new Aggregate("skew", "The skewness.", NUMBERS, biased, Moments::skew),
                new Aggregate(
                        "kurtosis",
                        "The kurtosis, less the 3 of a normal distribution.",
                        NUMBERS,
                        biased,
                        Moments::kurtosis),
                new Aggregate(
                        "mode",
                        "The `n` most common values, as structs of `mode` and `count`.",
                        Extremes.ACCEPTED,
                        function -> quorum(function.option("n", 1L), 0),
                        Modes::new),
                new Aggregate(
                        "quantile",
                        "The exact quantile at each share in `q`.",
                        NUMBERS,
                        function -> quorum(
                                function.option("q", List.of(0.5)).option("interpolation", Interpolation.LINEAR), 0),
                        Quantiles::new),
                new Aggregate(
                        "tdigest",
                        "The approximate quantile at each share in `q`, in little memory.",
                        NUMBERS,
                        function -> quorum(
                                function.option("q", List.of(0.5))
                                        .option("delta", Digests.DELTA)
                                        .option("buffer_size", Digests.BUFFER_SIZE),
                                0),
                        Digests::quantiles),
                new Aggregate(
                        "approximate_median",
                        "The median that `tdigest` gives.",
                        NUMBERS,
                        function -> quorum(function, 1),
                        Digests::median));
    }

    private static List<Aggregate> choices() {
        return List.of(
                extreme("min", "The least value.", Side.FIRST),
                extreme("max", "The greatest value.", Side.SECOND),
                extreme("min_max", "The least and the greatest value, as a struct of `min` and `max`.", Side.BOTH),
                end("first", "The first value.", Side.FIRST),
                end("last", "The last value.", Side.SECOND),
                end("first_last", "The first and the last value, as a struct of `first` and `last`.", Side.BOTH),
                new Aggregate(
                        "one",
                        "One value, which is null only if all are.",
                        ANY,
                        NO_OPTIONS,
                        (type, _) -> new Ends(type, Quorum.NONE, Side.FIRST)));
    }

    private static List<Aggregate> collections() {
        UnaryOperator<Definition> mode = function -> function.option("mode", CountMode.ONLY_VALID);
        return List.of(
                new Aggregate(
                        "count",
                        "The number of values.",
                        ANY,
                        mode,
                        (type, options) -> new Counts(type, mode(options))),
                new Aggregate(
                        "count_all",
                        "The number of rows.",
                        ANY,
                        NO_OPTIONS,
                        (type, _) -> new Counts(type, CountMode.ALL)),
                new Aggregate(
                        "count_distinct",
                        "The number of distinct values.",
                        KeyForm.ACCEPTED,
                        mode,
                        (type, options) -> new DistinctValues(type, mode(options), true)),
                new Aggregate(
                        "distinct",
                        "A list of the distinct values, in order of first appearance.",
                        KeyForm.ACCEPTED,
                        mode,
                        (type, options) -> new DistinctValues(type, mode(options), false)),
                new Aggregate(
                        "list",
                        "A list of the values and nulls, in their order.",
                        ANY,
                        NO_OPTIONS,
                        (type, _) -> new Lists(type)));
    }

    private static Aggregate plain(
            String name, String summary, String accepts, BiFunction<DataType, Quorum, Accumulator> start) {
        return new Aggregate(
                name,
                summary,
                accepts,
                function -> quorum(function, 1),
                (type, options) -> start.apply(type, Quorum.of(options)));
    }

    private static Aggregate sum(String name, String summary, Sums.Goal goal) {
        return plain(name, summary, Sums.ACCEPTED, (type, quorum) -> Sums.of(type, quorum, goal));
    }

    private static Aggregate extreme(String name, String summary, Side side) {
        return plain(name, summary, Extremes.ACCEPTED, (type, quorum) -> Extremes.of(type, quorum, side));
    }

    private static Aggregate end(String name, String summary, Side side) {
        return plain(name, summary, ANY, (type, quorum) -> new Ends(type, quorum, side));
    }

    private static Accumulator product(DataType type, Quorum quorum, boolean wraps) {
        return switch (type) {
            case IntType _, BooleanType _, NullType _ -> new IntegerProducts(type, quorum, wraps);
            case FloatType _ -> new FloatProducts(quorum);
            case DecimalType decimal -> new DecimalProducts(decimal, quorum);
            default -> throw Failures.wrongTypes(List.of(type), FACTORS);
        };
    }

    private static Definition quorum(Definition function, long leastValues) {
        return function.option("skip_nulls", true).option("min_count", leastValues);
    }

    private static CountMode mode(Options options) {
        return options.get("mode", CountMode.class);
    }

    private static Definition.Body counting(ToLongFunction<Call> count) {
        return call ->
                Chunks.of(Results.words(Types.int64(), 1, _ -> true, _ -> count.applyAsLong(call), call.scope()));
    }
}
