package dev.sagitta.jdbc;

import dev.sagitta.array.Interval;
import dev.sagitta.core.ValueException;
import dev.sagitta.type.DataType;
import dev.sagitta.type.DurationType;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/// Intervals, for which JDBC has no type.
final class Intervals {
    /// PostgreSQL's default style, and DuckDB's: `1 year 2 mons -3 days +04:05:06.789`.
    private static final Pattern TEXT = Pattern.compile("(?:([+-]?\\d+) years? ?)?(?:([+-]?\\d+) mon(?:th)?s? ?)?"
            + "(?:([+-]?\\d+) days? ?)?(?:([+-]?)(\\d+):(\\d\\d):(\\d\\d(?:\\.\\d+)?))?");

    private Intervals() {}

    static Interval parse(String text) {
        Matcher parts = TEXT.matcher(text);
        if (!parts.matches()) {
            throw new ValueException("the interval \"" + text
                    + "\" is infinite, or its IntervalStyle is not postgres; read the column as a string");
        }
        try {
            long nanos = parts.group(5) == null
                    ? 0
                    : Duration.parse(parts.group(4) + "PT" + parts.group(5) + "H" + parts.group(6) + "M"
                                    + parts.group(7) + "S")
                            .toNanos();
            int months = Math.toIntExact(12 * number(parts.group(1)) + number(parts.group(2)));
            return new Interval(months, Math.toIntExact(number(parts.group(3))), nanos);
        } catch (ArithmeticException _) {
            throw new ValueException(
                    "the interval \"" + text + "\" is too long for Arrow; read the column as a string");
        }
    }

    /// An interval as a builder of `type` takes it.
    static Object as(DataType type, Interval interval) {
        return type instanceof DurationType && interval.months() == 0 ? length(interval) : interval;
    }

    static Interval ofDays(Duration length) {
        long days = length.dividedBy(Duration.ofDays(1));
        if (days != (int) days) {
            throw new ValueException(length + " has more days than an interval holds");
        }
        return new Interval(0, (int) days, length.minusDays(days).toNanos());
    }

    /// Standard SQL has intervals of months and intervals of time, and none of both.
    static Object toStandard(Interval interval) {
        if (interval.months() != 0 && (interval.days() != 0 || interval.nanos() != 0)) {
            throw new ValueException("this database has no interval of both months and time, such as " + interval);
        }
        return interval.months() == 0 ? length(interval) : interval.period().normalized();
    }

    static String format(int months, int days, Duration time) {
        BigDecimal micros =
                BigDecimal.valueOf(time.getSeconds()).movePointRight(6).add(BigDecimal.valueOf(time.getNano(), 3));
        // Under PostgreSQL's standard style, a sign on the first part would apply to all.
        return "0 years " + months + " months " + days + " days "
                + micros.stripTrailingZeros().toPlainString() + " microseconds";
    }

    private static Duration length(Interval interval) {
        return interval.duration().plusDays(interval.days());
    }

    private static long number(@Nullable String digits) {
        return digits == null ? 0 : Long.parseLong(digits);
    }
}
