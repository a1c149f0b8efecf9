package dev.sagitta.compute;

import dev.sagitta.array.Array;
import dev.sagitta.array.Column;
import dev.sagitta.array.Float64Array;
import dev.sagitta.array.Scalar;
import dev.sagitta.array.StructArray;
import dev.sagitta.compute.internal.Calls;
import dev.sagitta.type.Field;
import java.util.List;
import java.util.Map;

/// The part of [Compute] for aggregates. Those that take options take `skip_nulls` and `min_count`.
abstract class AggregateFunctions extends TextFunctions {
    /// The total of the values that are not null, or null if there are none. Booleans count as 0 and 1.
    public static Scalar sum(Column values, Option... options) {
        return Calls.typed("sum", options, values);
    }

    /// As [#sum], but a total of integers wraps around.
    public static Scalar sumWrapping(Column values, Option... options) {
        return Calls.typed("sum_wrapping", options, values);
    }

    /// The product of the values that are not null, or null if there are none.
    public static Scalar product(Column values, Option... options) {
        return Calls.typed("product", options, values);
    }

    /// As [#product], but a product of integers wraps around.
    public static Scalar productWrapping(Column values, Option... options) {
        return Calls.typed("product_wrapping", options, values);
    }

    /// The average of the values that are not null, or null if there are none. Decimals and durations keep their type.
    public static Scalar mean(Column values, Option... options) {
        return Calls.typed("mean", options, values);
    }

    /// The least value, or null if there is none. NaN counts only if there is nothing else.
    public static Scalar min(Column values, Option... options) {
        return Calls.typed("min", options, values);
    }

    /// The greatest value, or null if there is none. NaN counts only if there is nothing else.
    public static Scalar max(Column values, Option... options) {
        return Calls.typed("max", options, values);
    }

    /// Both [#min] and [#max], in one pass.
    public static MinMax minMax(Column values, Option... options) {
        Scalar both = Calls.typed("min_max", options, values);
        return new MinMax(field(both, 0), field(both, 1));
    }

    /// The first value, or null if there is none.
    public static Scalar first(Column values, Option... options) {
        return Calls.typed("first", options, values);
    }

    /// The last value, or null if there is none.
    public static Scalar last(Column values, Option... options) {
        return Calls.typed("last", options, values);
    }

    /// Both [#first] and [#last].
    public static FirstLast firstLast(Column values, Option... options) {
        return new FirstLast(first(values, options), last(values, options));
    }

    /// The variance of a population, or with the option `ddof` set to 1, of a sample.
    public static Scalar variance(Column values, Option... options) {
        return Calls.typed("variance", options, values);
    }

    /// The square root of the [#variance].
    public static Scalar stddev(Column values, Option... options) {
        return Calls.typed("stddev", options, values);
    }

    /// The skewness of a population, or with the option `biased` set to false, of a sample.
    public static Scalar skew(Column values, Option... options) {
        return Calls.typed("skew", options, values);
    }

    /// The excess kurtosis of a population, or with the option `biased` set to false, of a sample.
    public static Scalar kurtosis(Column values, Option... options) {
        return Calls.typed("kurtosis", options, values);
    }

    /// Whether any value is true, or null if there are no values.
    public static Scalar any(Column values, Option... options) {
        return Calls.typed("any", options, values);
    }

    /// Whether all values are true, or null if there are no values.
    public static Scalar all(Column values, Option... options) {
        return Calls.typed("all", options, values);
    }

    /// The number of rows that are not null.
    public static long count(Column values) {
        return count(values, CountMode.ONLY_VALID);
    }

    /// The number of values, of nulls or of both.
    public static long count(Column values, CountMode mode) {
        return Calls.<Scalar>typed("count", values, mode).asLong();
    }

    /// The number of rows, null or not.
    public static long countAll(Column values) {
        return Calls.<Scalar>typed("count_all", values).asLong();
    }

    /// The number of distinct values, without null.
    public static long countDistinct(Column values) {
        return countDistinct(values, CountMode.ONLY_VALID);
    }

    /// The number of distinct values, where null may count as one.
    public static long countDistinct(Column values, CountMode mode) {
        return Calls.<Scalar>typed("count_distinct", values, mode).asLong();
    }

    /// The first row that equals a scalar or a Java value, or else -1.
    public static long index(Column values, Object value) {
        return Calls.<Scalar>typed("index", values, value).asLong();
    }

    /// The `n` most common values, in the fields `mode` and `count`. Of equally common ones, the least comes first.
    public static StructArray mode(Column values, long n, Option... options) {
        return Calls.typed("mode", options, values, n);
    }

    /// The exact quantile at a share from 0 to 1. Option: `interpolation`.
    public static Scalar quantile(Column values, double share, Option... options) {
        try (Array one = quantile(values, List.of(share), options)) {
            return one.getScalar(0);
        }
    }

    /// The exact quantile at each share from 0 to 1. Option: `interpolation`.
    public static Array quantile(Column values, List<Double> shares, Option... options) {
        return Calls.typed("quantile", options, values, shares);
    }

    /// The approximate quantile at each share from 0 to 1, in little memory. Options: `delta`, `buffer_size`.
    public static Float64Array tdigest(Column values, List<Double> shares, Option... options) {
        return Calls.typed("tdigest", options, values, shares);
    }

    /// The median that [#tdigest] gives.
    public static Scalar approximateMedian(Column values, Option... options) {
        return Calls.typed("approximate_median", options, values);
    }

    private static Scalar field(Scalar struct, int index) {
        Field field = struct.type().children().get(index);
        return Scalar.of(field.type(), struct.as(Map.class).get(field.name()));
    }
}
