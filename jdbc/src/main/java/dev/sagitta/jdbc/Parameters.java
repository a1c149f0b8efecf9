package dev.sagitta.jdbc;

import dev.sagitta.array.Interval;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.time.Period;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.temporal.Temporal;
import java.util.Collection;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/// Binds Java values to a statement, in forms that no driver converts through the JVM's zone.
final class Parameters {
    private Parameters() {}

    static void set(PreparedStatement statement, int index, @Nullable Object value, Dialect dialect)
            throws SQLException {
        if (value == null) {
            statement.setObject(index, null);
        } else if (!needsText(value, dialect)) {
            statement.setObject(index, standard(value, dialect));
        } else {
            setText(statement, index, Literals.of(value, dialect), dialect);
        }
    }

    /// Text that the database converts to the type that it expects there.
    static void setText(PreparedStatement statement, int index, String text, Dialect dialect) throws SQLException {
        if (dialect == Dialect.POSTGRESQL) {
            statement.setObject(index, text, java.sql.Types.OTHER);
        } else {
            statement.setString(index, text);
        }
    }

    private static boolean needsText(Object value, Dialect dialect) {
        return dialect.isLikePostgres()
                && switch (value) {
                    case Collection<?> _, Interval _, Duration _, Period _ -> true;
                    // DuckDB's driver drops nanoseconds, and numbers of more than 38 digits.
                    case Temporal _, BigInteger _ -> dialect == Dialect.DUCKDB;
                    case BigDecimal number ->
                        dialect == Dialect.DUCKDB
                                && (number.precision() > 38 || number.scale() < 0 || number.scale() > 38);
                    default -> false;
                };
    }

    private static Object standard(Object value, Dialect dialect) {
        return switch (value) {
            case Instant instant -> instant.atOffset(ZoneOffset.UTC);
            case ZonedDateTime time -> time.toOffsetDateTime();
            case BigInteger whole -> new BigDecimal(whole);
            case Interval interval -> Intervals.toStandard(interval);
            case UUID id when dialect == Dialect.STANDARD -> id.toString();
            case Collection<?> elements ->
                elements.stream()
                        .<@Nullable Object>map(element -> element == null ? null : standard(element, dialect))
                        .toArray();
            default -> value;
        };
    }
}
