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
