package dev.sagitta.jdbc;

import dev.sagitta.array.TemporalArray;
import dev.sagitta.type.DataType;
import dev.sagitta.type.TimestampType;
import dev.sagitta.type.Types;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.Year;
import org.jspecify.annotations.Nullable;

/// Arrow has no infinite dates. As in DuckDB, the greatest count stands for `infinity`, and its negative for
/// `-infinity`, so they sort and compare as they did. PostgreSQL's driver uses the ends of `java.time` instead.
final class Infinities {
    private Infinities() {}

    static Object toArrow(Object value, DataType type) {
        int year = value instanceof LocalDate day
                ? day.getYear()
                : value instanceof LocalDateTime time
                        ? time.getYear()
                        : value instanceof OffsetDateTime zoned ? zoned.getYear() : 0;
        return Math.abs(year) == Year.MAX_VALUE ? (Object) (Integer.signum(year) * greatest(type)) : value;
    }

    /// The Java value of a row of dates or timestamps that is not null.
    static @Nullable Object toPostgres(TemporalArray<?, ?> values, long row) {
        long count = values.getLong(row);
        boolean future = count > 0;
        if (Math.abs(count) != greatest(values.type())) {
            return values.getObject(row);
        }
        if (values.type() instanceof TimestampType timestamp) {
            return timestamp.zone() == null
                    ? (future ? LocalDateTime.MAX : LocalDateTime.MIN)
                    : (future ? OffsetDateTime.MAX : OffsetDateTime.MIN);
        }
        return future ? LocalDate.MAX : LocalDate.MIN;
    }

    /// `infinity`, `-infinity`, or null for any other value.
    static @Nullable String name(Object value) {
        if (value.equals(LocalDate.MAX) || value.equals(LocalDateTime.MAX) || value.equals(OffsetDateTime.MAX)) {
            return "infinity";
        }
        boolean past =
                value.equals(LocalDate.MIN) || value.equals(LocalDateTime.MIN) || value.equals(OffsetDateTime.MIN);
        return past ? "-infinity" : null;
    }

    private static long greatest(DataType type) {
        return type.equals(Types.date32()) ? Integer.MAX_VALUE : Long.MAX_VALUE;
    }
}
