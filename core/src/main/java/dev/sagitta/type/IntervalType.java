package dev.sagitta.type;

import java.util.Locale;

/// Lengths of time on a calendar, whose parts are signed separately.
public record IntervalType(Unit unit) implements DataType {
    public enum Unit {
        /// Months, in 4 bytes.
        YEAR_MONTH,
        /// Days and milliseconds, in 8 bytes.
        DAY_TIME,
        /// Months, days and nanoseconds, in 16 bytes.
        MONTH_DAY_NANO
    }

    public int bits() {
        return switch (unit) {
            case YEAR_MONTH -> 32;
            case DAY_TIME -> 64;
            case MONTH_DAY_NANO -> 128;
        };
    }

    @Override
    public String toString() {
        return "interval[" + unit.name().toLowerCase(Locale.ROOT) + "]";
    }
}
