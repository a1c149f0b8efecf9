package dev.sagitta.compute;

import dev.sagitta.compute.internal.expression.Evaluation;
import dev.sagitta.type.DataType;
import dev.sagitta.type.Schema;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// A calculation on the columns of a table. [Expressions] makes them, and [Compute#evaluate] computes them.
///
/// ```java
/// Expression total = col("price").times(col("quantity")).as("total");
/// Expression wanted = col("city").eq("Oslo").and(total.gt(100));
/// ```
///
/// An operand is an expression, a [Scalar] or a Java value. A string is a value, never the name of a column.
public sealed interface Expression {

    /// The column with this name.
    record Column(String name) implements Expression {
        @Override
        public String toString() {
            return name;
        }
    }

    /// One value for all rows: a Java value, a [Scalar] or null.
    record Literal(@Nullable Object value) implements Expression {
        @Override
        public String toString() {
            return shown(value);
        }
    }

    /// A function by its name, with its arguments and then its options as [Compute#call] takes them.
    record Call(String function, List<@Nullable Object> arguments) implements Expression {
        public Call {
            arguments = Collections.unmodifiableList(new ArrayList<>(arguments));
        }

        @Override
        public String toString() {
            return arguments.stream().map(Expression::shown).collect(Collectors.joining(", ", function + "(", ")"));
        }
    }

    /// An expression whose result has this name.
    record Named(Expression expression, String name) implements Expression {
        @Override
        public String toString() {
            return name;
        }
    }

    /// The name of the result: the one given with [#as], or else the expression as it is written.
    default String name() {
        return toString();
    }

    /// The type of the result for rows of this schema. It throws what [Compute#evaluate] would for a wrong name or
    /// type.
    default DataType type(Schema schema) {
        return Evaluation.type(this, schema);
    }

    /// The names of the columns that it reads.
    default Set<String> columns() {
        Set<String> names = new LinkedHashSet<>();
        Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        for (Deque<Object> left = new ArrayDeque<>(List.of(this)); !left.isEmpty(); ) {
            Object part = left.remove();
            if (!seen.add(part)) {
                continue;
            }
            switch (part) {
                case Column column -> names.add(column.name());
                case Named named -> left.add(named.expression());
                case Call call ->
                    call.arguments().stream()
                            .filter(Expression.class::isInstance)
                            .forEach(left::add);
                default -> {}
            }
        }
        return names;
    }

    default Expression as(String name) {
        return new Named(this, name);
    }

    default Expression plus(@Nullable Object other) {
        return Expressions.call("add", this, other);
    }

    default Expression minus(@Nullable Object other) {
        return Expressions.call("subtract", this, other);
    }

    default Expression times(@Nullable Object other) {
        return Expressions.call("multiply", this, other);
    }

    /// Integers round toward zero; divide by `2.0` for a float.
    default Expression dividedBy(@Nullable Object other) {
        return Expressions.call("divide", this, other);
    }

    default Expression negate() {
        return Expressions.call("negate", this);
    }

    default Expression eq(@Nullable Object other) {
        return Expressions.call("equal", this, other);
    }

    default Expression ne(@Nullable Object other) {
        return Expressions.call("not_equal", this, other);
    }

    default Expression lt(@Nullable Object other) {
        return Expressions.call("less", this, other);
    }

    default Expression le(@Nullable Object other) {
        return Expressions.call("less_equal", this, other);
    }

    default Expression gt(@Nullable Object other) {
        return Expressions.call("greater", this, other);
    }

    default Expression ge(@Nullable Object other) {
        return Expressions.call("greater_equal", this, other);
    }

    /// Both bounds are included.
    default Expression between(Object least, Object greatest) {
        return ge(least).and(le(greatest));
    }

    /// As in SQL: false if either is false, even if the other is null.
    default Expression and(@Nullable Object other) {
        return Expressions.call("and_kleene", this, other);
    }

    /// As in SQL: true if either is true, even if the other is null.
    default Expression or(@Nullable Object other) {
        return Expressions.call("or_kleene", this, other);
    }

    default Expression not() {
        return Expressions.call("invert", this);
    }

    default Expression isNull() {
        return Expressions.call("is_null", this);
    }

    default Expression isNotNull() {
        return Expressions.call("is_valid", this);
    }

    default Expression fillNull(Object value) {
        return Expressions.call("fill_null", this, value);
    }

    default Expression isIn(Collection<?> values) {
        return Expressions.call("is_in", this, Collections.unmodifiableList(new ArrayList<>(values)));
    }

    default Expression isIn(Object first, Object... more) {
        return isIn(Stream.concat(Stream.of(first), Stream.of(more)).toList());
    }

    default Expression cast(DataType type) {
        return Expressions.call("cast", this, type);
    }

    /// A field of a struct or union.
    default Expression field(String name) {
        return Expressions.call("struct_field", this, name);
    }

    default Expression contains(String text) {
        return Expressions.call("match_substring", this, text);
    }

    default Expression startsWith(String text) {
        return Expressions.call("starts_with", this, text);
    }

    default Expression endsWith(String text) {
        return Expressions.call("ends_with", this, text);
    }

    /// SQL's LIKE.
    default Expression like(String pattern) {
        return Expressions.call("match_like", this, pattern);
    }

    private static String shown(@Nullable Object value) {
        return switch (value) {
            case String text -> '"' + text + '"';
            case Option option -> option.name() + "=" + shown(option.value());
            case dev.sagitta.array.Column column -> column.length() + " values";
            case null, default -> String.valueOf(value);
        };
    }
}
