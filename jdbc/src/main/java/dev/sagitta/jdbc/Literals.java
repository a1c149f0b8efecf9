package dev.sagitta.jdbc;

import dev.sagitta.array.Interval;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.Period;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoField;
import java.util.Collection;
import java.util.HexFormat;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/// Values in the text that PostgreSQL and DuckDB read. It is always bound as a parameter, never put into SQL.
final class Literals {
    private Literals() {}

    static String of(Object value, Dialect dialect) {
        String infinite = Infinities.name(value);
        if (infinite != null) {
            return infinite;
        }
        boolean postgres = dialect == Dialect.POSTGRESQL;
        return switch (value) {
            case BigDecimal number -> number.toPlainString();
            case byte[] bytes ->
                postgres
                        ? "\\x" + HexFormat.of().formatHex(bytes)
                        : HexFormat.of().withPrefix("\\x").formatHex(bytes);
            case LocalDate day -> dated(day, "", dialect);
            case LocalTime time -> DateTimeFormatter.ISO_LOCAL_TIME.format(time);
            case LocalDateTime time -> dated(time.toLocalDate(), " " + of(time.toLocalTime(), dialect), dialect);
            case OffsetDateTime time -> of(time.toInstant(), dialect);
            case ZonedDateTime time -> of(time.toInstant(), dialect);
            case Instant instant -> {
                LocalDateTime utc = LocalDateTime.ofInstant(instant, ZoneOffset.UTC);
                yield dated(utc.toLocalDate(), " " + of(utc.toLocalTime(), dialect) + "+00", dialect);
            }
            case Interval interval -> Intervals.format(interval.months(), interval.days(), interval.duration());
            case Period period -> of(Interval.of(period), dialect);
            case Duration length -> Intervals.format(0, 0, length);
            case Collection<?> elements ->
                elements.stream()
                        .map(element -> element(element, dialect))
                        .collect(Collectors.joining(",", postgres ? "{" : "[", postgres ? "}" : "]"));
            default -> value.toString();
        };
    }

    private static String element(@Nullable Object value, Dialect dialect) {
        if (value == null) {
            return "NULL";
        }
        String text = of(value, dialect);
        return value instanceof Collection
                ? text
                : '"' + text.replace("\\", "\\\\").replace("\"", "\\\"") + '"';
    }

    /// Both count the years before 1 backwards, with no year 0.
    private static String dated(LocalDate day, String time, Dialect dialect) {
        String year = Integer.toString(day.get(ChronoField.YEAR_OF_ERA));
        String date = "0".repeat(Math.max(0, 4 - year.length())) + year + "-" + day.getMonthValue() + "-"
                + day.getDayOfMonth();
        return day.getYear() > 0
                ? date + time
                : dialect == Dialect.POSTGRESQL ? date + time + " BC" : date + " (BC)" + time;
    }
}
