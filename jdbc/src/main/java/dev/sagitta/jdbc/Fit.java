package dev.sagitta.jdbc;

import dev.sagitta.array.Interval;
import dev.sagitta.core.ValueException;
import dev.sagitta.jdbc.SqlType.Kind;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.temporal.ChronoField;
import java.time.temporal.Temporal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Databases refuse a value that is too large for its column, but round one that is too fine, and guess at a zone that
/// is missing. This refuses those too.
final class Fit {
    private static final int NANO_DIGITS = 9;

    private Fit() {}

    static void check(@Nullable Object value, SqlType column) {
        if (value == null) {
            return;
        }
        if (value instanceof List<?> elements) {
            SqlType element = column.element() == null ? column : column.element();
            elements.forEach(each -> check(each, element));
        } else if (!fits(value, column)) {
            boolean time = value instanceof Temporal || value instanceof Interval || value instanceof Duration;
            throw new ValueException(value + " would be changed by a column of " + column.arrow()
                    + (time && column.kind() != Kind.DATE
                            ? " that keeps " + column.scale() + " digits of a second"
                            : "")
                    + "; round or cast it first");
        }
    }

    private static boolean fits(Object value, SqlType column) {
        return switch (column.kind()) {
            case INTEGER, DECIMAL -> {
                BigDecimal number = digits(value);
                yield number == null
                        || number.scale() <= column.scale()
                        || number.signum() == 0
                        || number.stripTrailingZeros().scale() <= column.scale();
            }
            case FLOAT -> !(value instanceof Number number) || same(number, number.floatValue());
            case DOUBLE -> !(value instanceof Number number) || same(number, number.doubleValue());
            case DATE -> !(value instanceof Temporal) || value instanceof LocalDate;
            case TIME -> !(value instanceof Temporal) || (value instanceof LocalTime && keepsNanos(value, column));
            case TIMESTAMP -> !isZoned(value) && keepsNanos(value, column);
            case ZONED_TIMESTAMP -> !(value instanceof Temporal) || (isZoned(value) && keepsNanos(value, column));
            case ZONED_TIME, INTERVAL, DAY_TIME -> keepsNanos(value, column);
            default -> true;
        };
    }

    /// Whether a float is the same number, or prints as the same.
    private static boolean same(Number value, Number stored) {
        if ((value instanceof Double || value instanceof Float)
                && Double.compare(value.doubleValue(), stored.doubleValue()) == 0) {
            return true;
        }
        BigDecimal exact = digits(value);
        BigDecimal printed = digits(stored);
        return exact != null
                && printed != null
                && (exact.compareTo(printed) == 0 || exact.compareTo(new BigDecimal(stored.doubleValue())) == 0);
    }

    /// Null for what is no finite number, which the database will judge.
    private static @Nullable BigDecimal digits(Object value) {
        try {
            return value instanceof BigDecimal number
                    ? number
                    : new BigDecimal(value.toString().strip());
        } catch (NumberFormatException _) {
            return null;
        }
    }

    private static boolean isZoned(Object value) {
        return value instanceof Temporal time && time.isSupported(ChronoField.INSTANT_SECONDS);
    }

    private static boolean keepsNanos(Object value, SqlType column) {
        long nanos = switch (value) {
            case Temporal time
            when time.isSupported(ChronoField.NANO_OF_SECOND) -> time.get(ChronoField.NANO_OF_SECOND);
            case Interval interval -> interval.nanos();
            case Duration length -> length.toNanosPart();
            default -> 0;
        };
        return nanos % Math.powExact(10L, Math.max(0, NANO_DIGITS - column.scale())) == 0
                || Infinities.name(value) != null;
    }
}
