package dev.sagitta.array;

import dev.sagitta.core.ValueException;
import java.time.Duration;
import java.time.Period;

/// A length of time on a calendar. The parts are signed separately and never converted into one another.
public record Interval(int months, int days, long nanos) {
    /// The years, months and days of a period.
    @SuppressWarnings("JavaPeriodGetDays") // The months are taken too.
    public static Interval of(Period period) {
        long months = period.toTotalMonths();
        if (months != (int) months) {
            throw new ValueException(period + " has more months than an interval holds");
        }
        return new Interval((int) months, period.getDays(), 0);
    }

    /// The months and days.
    public Period period() {
        return Period.of(0, months, days);
    }

    /// The nanoseconds.
    public Duration duration() {
        return Duration.ofNanos(nanos);
    }

    /// ISO 8601, such as `P14M3DT1.5S`.
    @Override
    public String toString() {
        return nanos == 0
                ? period().toString()
                : (period().isZero() ? "P" : period()) + duration().toString().substring(1);
    }
}
