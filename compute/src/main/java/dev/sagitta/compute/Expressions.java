package dev.sagitta.compute;

import dev.sagitta.compute.internal.function.Registry;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Makes each [Expression]. Import its methods statically.
///
/// ```java
/// Table far = Compute.filter(trips, col("km").gt(10).and(call("year", col("day")).eq(2026)));
/// ```
public final class Expressions {
    private Expressions() {}

    public static Expression col(String name) {
        return new Expression.Column(name);
    }

    /// A Java value, a [Scalar] or null. An operand needs no `lit`, unless it comes first.
    public static Expression lit(@Nullable Object value) {
        return new Expression.Literal(value);
    }

    /// Any function by its name in the function reference, or by the name that it was registered with.
    public static Expression call(String function, @Nullable Object... arguments) {
        Registry.find(function);
        return new Expression.Call(function, Arrays.asList(arguments));
    }

    /// Null where the condition is. A branch can fail only in the rows that take it.
    public static Expression ifElse(Expression condition, @Nullable Object then, @Nullable Object otherwise) {
        return call("if_else", condition, then, otherwise);
    }

    /// The first value that is not null.
    public static Expression coalesce(@Nullable Object... values) {
        return call("coalesce", values);
    }

    /// The start of SQL's CASE: `when(col("n").lt(0), "below").when(col("n").gt(0), "above").otherwise("zero")`.
    public static Cases when(Expression condition, @Nullable Object then) {
        return new Cases(List.of(), List.of()).when(condition, then);
    }

    /// The number of rows, named `count`. For an aggregate of a query.
    public static Expression count() {
        return call("count_all").as("count");
    }

    /// The number of values that are not null.
    public static Expression count(String column) {
        return count(col(column));
    }

    /// The number of values that are not null.
    public static Expression count(Expression values) {
        return call("count", values);
    }

    /// The number of distinct values.
    public static Expression countDistinct(String column) {
        return countDistinct(col(column));
    }

    /// The number of distinct values.
    public static Expression countDistinct(Expression values) {
        return call("count_distinct", values);
    }

    /// The total.
    public static Expression sum(String column) {
        return sum(col(column));
    }

    /// The total.
    public static Expression sum(Expression values) {
        return call("sum", values);
    }

    /// The average.
    public static Expression mean(String column) {
        return mean(col(column));
    }

    /// The average.
    public static Expression mean(Expression values) {
        return call("mean", values);
    }

    /// The least value.
    public static Expression min(String column) {
        return min(col(column));
    }

    /// The least value.
    public static Expression min(Expression values) {
        return call("min", values);
    }

    /// The greatest value.
    public static Expression max(String column) {
        return max(col(column));
    }

    /// The greatest value.
    public static Expression max(Expression values) {
        return call("max", values);
    }

    /// The first value that is not null.
    public static Expression first(String column) {
        return first(col(column));
    }

    /// The first value that is not null.
    public static Expression first(Expression values) {
        return call("first", values);
    }

    /// The last value that is not null.
    public static Expression last(String column) {
        return last(col(column));
    }

    /// The last value that is not null.
    public static Expression last(Expression values) {
        return call("last", values);
    }

    /// The standard deviation of a sample, as in SQL.
    public static Expression stddev(String column) {
        return stddev(col(column));
    }

    /// The standard deviation of a sample, as in SQL.
    public static Expression stddev(Expression values) {
        return call("stddev", values, 1).as("stddev(" + values + ")");
    }

    /// The exact median. For an aggregate of a query.
    public static Expression median(String column) {
        return median(col(column));
    }

    /// The exact median. For an aggregate of a query.
    public static Expression median(Expression values) {
        return quantile(values, 0.5).as("median(" + values + ")");
    }

    /// The values and nulls in their order, as a list. For an aggregate of a query.
    public static Expression list(String column) {
        return list(col(column));
    }

    /// The values and nulls in their order, as a list. For an aggregate of a query.
    public static Expression list(Expression values) {
        return call("hash_list", values).as("list(" + values + ")");
    }

    /// The exact quantile at a share from 0 to 1. For an aggregate of a query.
    public static Expression quantile(Expression values, double share) {
        return call("list_element", call("hash_quantile", values, share), 0)
                .as("quantile(" + values + ", " + share + ")");
    }

    /// An ascending key for a sort, with nulls last.
    public static SortKey asc(String column) {
        return SortKey.asc(column);
    }

    /// A descending key for a sort, with nulls last.
    public static SortKey desc(String column) {
        return SortKey.desc(column);
    }

    /// Conditions with their values, of which the first that is true counts.
    public static final class Cases {
        private final List<Expression> conditions;
        private final List<Expression> values;

        private Cases(List<Expression> conditions, List<Expression> values) {
            this.conditions = conditions;
            this.values = values;
        }

        public Cases when(Expression condition, @Nullable Object then) {
            return new Cases(with(conditions, condition), with(values, then));
        }

        /// `value` is for the rows in which no condition is true.
        public Expression otherwise(@Nullable Object value) {
            Stream<Expression> tests = Stream.of(call("make_struct", conditions.toArray()));
            return call(
                    "case_when",
                    Stream.concat(tests, with(values, value).stream()).toArray());
        }

        private static List<Expression> with(List<Expression> earlier, @Nullable Object value) {
            return Stream.concat(earlier.stream(), Stream.of(value instanceof Expression given ? given : lit(value)))
                    .toList();
        }
    }
}
