package dev.sagitta.jdbc;

import static java.util.Objects.requireNonNull;

import dev.sagitta.array.ArrayBuilder;
import dev.sagitta.array.BooleanBuilder;
import dev.sagitta.array.FloatBuilder;
import dev.sagitta.array.IntegerBuilder;
import dev.sagitta.array.Interval;
import dev.sagitta.array.ListBuilder;
import dev.sagitta.core.ValueException;
import dev.sagitta.jdbc.SqlType.Kind;
import dev.sagitta.type.BooleanType;
import dev.sagitta.type.DataType;
import dev.sagitta.type.FloatType;
import dev.sagitta.type.IntType;
import dev.sagitta.type.StringType;
import java.sql.ResultSet;
import java.sql.SQLException;

/// Appends one value of a result set to a builder, which refuses whatever it cannot hold exactly.
interface ColumnReader {
    /// Returns about how many bytes the value takes.
    long append(ResultSet rows, int column) throws SQLException;

    static ColumnReader of(SqlType type, ArrayBuilder<?> builder, Dialect dialect) {
        DataType wanted = builder.type();
        if (wanted.storage() instanceof StringType) {
            return objects(builder, Getter.ofText(type, dialect));
        }
        Getter getter = Getter.of(type, dialect);
        return switch (type.kind()) {
            case BOOLEAN -> wanted instanceof BooleanType ? booleans(builder.asBooleans()) : objects(builder, getter);
            case INTEGER -> wanted instanceof IntType ? integers(builder.asIntegers()) : objects(builder, getter);
            case FLOAT, DOUBLE ->
                wanted instanceof FloatType
                        ? floats(builder.asFloats(), type.kind() == Kind.FLOAT)
                        : objects(builder, getter);
            case DATE, TIMESTAMP, ZONED_TIMESTAMP ->
                objects(builder, getter.map(time -> Infinities.toArrow(time, wanted)));
            case INTERVAL, DAY_TIME -> objects(builder, getter.map(length -> Intervals.as(wanted, (Interval) length)));
            case ARRAY -> lists(type, builder.asLists(), dialect);
            default -> objects(builder, getter);
        };
    }

    private static ColumnReader booleans(BooleanBuilder builder) {
        return (rows, column) -> {
            boolean value = rows.getBoolean(column);
            if (!value && rows.wasNull()) {
                builder.appendNull();
            } else {
                builder.append(value);
            }
            return 1;
        };
    }

    private static ColumnReader integers(IntegerBuilder<?> builder) {
        return (rows, column) -> {
            long value = rows.getLong(column);
            if (value == 0 && rows.wasNull()) {
                builder.appendNull();
            } else {
                builder.append(value);
            }
            return Long.BYTES;
        };
    }

    private static ColumnReader floats(FloatBuilder<?> builder, boolean single) {
        return (rows, column) -> {
            double value = single ? rows.getFloat(column) : rows.getDouble(column);
            if (rows.wasNull()) {
                builder.appendNull();
            } else {
                builder.append(value);
            }
            return Double.BYTES;
        };
    }

    private static ColumnReader objects(ArrayBuilder<?> builder, Getter getter) {
        return (rows, column) -> {
            Object value = getter.get(rows, column);
            builder.append(value);
            return Sizes.of(value);
        };
    }

    /// Elements are read through a result set, as `getArray` gives times in the JVM's zone.
    private static ColumnReader lists(SqlType type, ListBuilder<?> builder, Dialect dialect) {
        SqlType element = requireNonNull(type.element());
        // PostgreSQL does not declare how many dimensions an array has, so the wanted type may have more.
        boolean nested = builder.elements() instanceof ListBuilder;
        ColumnReader reader = of(nested && element.kind() != Kind.ARRAY ? type : element, builder.elements(), dialect);
        return (rows, column) -> {
            java.sql.Array array = rows.getArray(column);
            long bytes = Integer.BYTES;
            if (array == null) {
                builder.appendNull();
                return bytes;
            }
            try (ResultSet elements = array.getResultSet()) {
                for (boolean first = true; elements.next(); first = false) {
                    if (first
                            && !nested
                            && dialect == Dialect.POSTGRESQL
                            && elements.getMetaData().getColumnType(2) == java.sql.Types.ARRAY) {
                        throw new ValueException("the array has more dimensions than " + builder.type()
                                + "; give the column a type with withType");
                    }
                    bytes += reader.append(elements, 2);
                }
            }
            builder.endList();
            return bytes;
        };
    }
}
