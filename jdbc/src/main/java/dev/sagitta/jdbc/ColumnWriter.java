package dev.sagitta.jdbc;

import dev.sagitta.array.Array;
import dev.sagitta.array.DateArray;
import dev.sagitta.array.FloatArray;
import dev.sagitta.array.IntegerArray;
import dev.sagitta.array.ListArray;
import dev.sagitta.array.TemporalArray;
import dev.sagitta.array.TimestampArray;
import dev.sagitta.array.UInt64Array;
import dev.sagitta.jdbc.SqlType.Kind;
import dev.sagitta.type.Types;
import java.nio.charset.StandardCharsets;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.time.temporal.Temporal;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Binds one row of an array to a parameter.
interface ColumnWriter {
    /// Returns about how many bytes the value takes.
    long bind(PreparedStatement statement, int parameter, long row) throws SQLException;

    static ColumnWriter of(Array values, SqlType column, Dialect dialect) {
        if (values instanceof IntegerArray<?, ?> integers
                && !(values instanceof UInt64Array)
                && column.kind() == Kind.INTEGER) {
            return (statement, parameter, row) -> {
                if (values.isNull(row)) {
                    statement.setNull(parameter, java.sql.Types.BIGINT);
                } else {
                    statement.setLong(parameter, integers.getLong(row));
                }
                return Long.BYTES;
            };
        }
        if (values instanceof FloatArray<?, ?> floats && column.kind() == Kind.DOUBLE) {
            return (statement, parameter, row) -> {
                if (values.isNull(row)) {
                    statement.setNull(parameter, java.sql.Types.DOUBLE);
                } else {
                    statement.setDouble(parameter, floats.getDouble(row));
                }
                return Double.BYTES;
            };
        }
        return objects(values, column, dialect);
    }

    private static ColumnWriter objects(Array values, SqlType column, Dialect dialect) {
        return (statement, parameter, row) -> {
            Object value = value(values, row, dialect);
            Fit.check(value, column);
            if (value instanceof String text
                    && dialect == Dialect.H2
                    && column.arrow().equals(Types.json())) {
                // H2 would take text for one JSON string.
                statement.setBytes(parameter, text.getBytes(StandardCharsets.UTF_8));
            } else if (value instanceof String text) {
                Parameters.setText(statement, parameter, text, dialect);
            } else if (value != null && dialect.isLikePostgres() && changesOnTheWay(value, column)) {
                Parameters.setText(statement, parameter, Literals.of(value, dialect), dialect);
            } else {
                Parameters.set(statement, parameter, value, dialect);
            }
            return Sizes.of(value);
        };
    }

    /// PostgreSQL keeps 15 digits of a float that becomes a decimal, and prints an instant in the JVM's zone.
    private static boolean changesOnTheWay(Object value, SqlType column) {
        return ((value instanceof Double || value instanceof Float) && column.kind() == Kind.DECIMAL)
                || (value instanceof Temporal && column.kind() == Kind.TEXT);
    }

    private static @Nullable Object value(Array values, long row, Dialect dialect) {
        if (values.isNull(row)) {
            return null;
        }
        if (dialect.isLikePostgres() && (values instanceof DateArray || values instanceof TimestampArray)) {
            return Infinities.toPostgres((TemporalArray<?, ?>) values, row);
        }
        if (values instanceof ListArray lists) {
            List<@Nullable Object> elements = new ArrayList<>();
            for (long at = lists.start(row), end = at + lists.size(row); at < end; at++) {
                elements.add(value(lists.values(), at, dialect));
            }
            return elements;
        }
        return values.getObject(row);
    }
}
