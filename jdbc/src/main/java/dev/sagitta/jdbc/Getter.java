package dev.sagitta.jdbc;

import dev.sagitta.array.Interval;
import dev.sagitta.core.ValueException;
import dev.sagitta.jdbc.SqlType.Kind;
import java.math.BigDecimal;
import java.sql.Blob;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.time.Period;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.UUID;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/// Gets one value as a Java object, by a call that its driver answers exactly and without the JVM's zone.
interface Getter {
    @Nullable
    Object get(ResultSet rows, int column) throws SQLException;

    /// Numbers, text and bytes as themselves, times as `java.time`, and intervals as [Interval].
    static Getter of(SqlType type, Dialect dialect) {
        // DuckDB's typed calls go through java.sql.Date, and most are missing for the elements of a list.
        boolean duck = dialect == Dialect.DUCKDB;
        Getter text = duck ? plain().map(Object::toString) : ResultSet::getString;
        return switch (type.kind()) {
            case BOOLEAN -> (rows, column) -> orNull(rows.getBoolean(column), rows);
            case INTEGER -> (rows, column) -> orNull(rows.getLong(column), rows);
            case FLOAT -> (rows, column) -> orNull(rows.getFloat(column), rows);
            case DOUBLE -> (rows, column) -> orNull(rows.getDouble(column), rows);
            case DECIMAL -> ResultSet::getBigDecimal;
            case TEXT, ARRAY, OPAQUE -> text;
            case BYTES -> duck ? Getter::blob : ResultSet::getBytes;
            case UUID -> text.map(id -> UUID.fromString((String) id));
            case DATE -> duck ? plain() : as(LocalDate.class);
            case TIME -> duck ? plain() : as(LocalTime.class);
            case ZONED_TIME -> (duck ? plain() : as(OffsetTime.class)).map(time -> zonedTime((OffsetTime) time));
            case TIMESTAMP -> duck && type.scale() == SqlTypes.MICROS ? Getter::micros : as(LocalDateTime.class);
            case ZONED_TIMESTAMP ->
                duck
                        ? plain().map(time -> ((OffsetDateTime) time).withOffsetSameInstant(ZoneOffset.UTC))
                        : as(OffsetDateTime.class);
            case INTERVAL -> text.map(interval -> Intervals.parse((String) interval));
            case YEAR_MONTH -> as(Period.class).map(period -> Interval.of((Period) period));
            case DAY_TIME -> as(Duration.class).map(length -> Intervals.ofDays((Duration) length));
        };
    }

    /// The database's own text, which also holds what no other type does.
    static Getter ofText(SqlType type, Dialect dialect) {
        if (type.kind() == Kind.DECIMAL) {
            // Drivers write small numbers with an exponent, and only in some of their modes.
            return of(SqlTypes.TEXT, dialect)
                    .map(text -> ((String) text).contains("E") ? new BigDecimal((String) text).toPlainString() : text);
        }
        if (type.kind() == Kind.ZONED_TIME || dialect == Dialect.DUCKDB) {
            return of(type, dialect)
                    .map(value -> value instanceof byte[] ? Literals.of(value, dialect) : value.toString());
        }
        return ResultSet::getString;
    }

    default Getter map(UnaryOperator<Object> convert) {
        return (rows, column) -> {
            Object value = get(rows, column);
            return value == null ? null : convert.apply(value);
        };
    }

    private static Getter plain() {
        return ResultSet::getObject;
    }

    private static Getter as(Class<?> kind) {
        return (rows, column) -> rows.getObject(column, kind);
    }

    private static byte @Nullable [] blob(ResultSet rows, int column) throws SQLException {
        return rows.getObject(column) instanceof Blob blob ? blob.getBytes(1, (int) blob.length()) : null;
    }

    private static @Nullable Object micros(ResultSet rows, int column) throws SQLException {
        Instant instant = Instant.EPOCH.plus(rows.getLong(column), ChronoUnit.MICROS);
        return orNull(LocalDateTime.ofInstant(instant, ZoneOffset.UTC), rows);
    }

    private static String zonedTime(OffsetTime time) {
        if (time.equals(OffsetTime.MAX)) {
            throw new ValueException("the driver loses the offset of 24:00; cast the column to text");
        }
        return DateTimeFormatter.ISO_OFFSET_TIME.format(time);
    }

    private static @Nullable Object orNull(Object value, ResultSet rows) throws SQLException {
        return rows.wasNull() ? null : value;
    }
}
