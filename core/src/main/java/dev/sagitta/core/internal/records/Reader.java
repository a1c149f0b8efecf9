package dev.sagitta.core.internal.records;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/// Gives the rows of one array as values of one Java type. It is valid while a scope holds the array.
@FunctionalInterface
interface Reader {
    @Nullable
    Object get(long row);

    /// For a reader of `byte`, `short`, `int` or `long`, which never gives null.
    default long getLong(long row) {
        return ((Number) requireNonNull(get(row))).longValue();
    }

    /// For a reader of `float` or `double`, which never gives null.
    default double getDouble(long row) {
        return ((Number) requireNonNull(get(row))).doubleValue();
    }

    /// What a value of this class travels as: `long`, `double` or `Object`.
    static Class<?> carrier(Class<?> type) {
        if (type == float.class || type == double.class) {
            return double.class;
        }
        return type.isPrimitive() && type != boolean.class && type != char.class ? long.class : Object.class;
    }
}
