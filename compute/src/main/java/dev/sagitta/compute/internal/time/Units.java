package dev.sagitta.compute.internal.time;

import dev.sagitta.compute.CalendarUnit;
import dev.sagitta.type.DataType;
import dev.sagitta.type.TimeUnit;
import java.util.EnumSet;
import java.util.Locale;

/// The lengths of the units up to a week.
final class Units {
    private Units() {}

    /// How many of a unit up to a day make the next one.
    static long inNext(CalendarUnit unit) {
        return switch (unit) {
            case NANOSECOND, MICROSECOND, MILLISECOND -> 1000;
            case SECOND, MINUTE -> 60;
            case HOUR -> 24;
            default -> 7;
        };
    }

    static long nanos(CalendarUnit unit) {
        long nanos = 1;
        for (CalendarUnit smaller : EnumSet.range(CalendarUnit.NANOSECOND, unit)) {
            nanos *= smaller == unit ? 1 : inNext(smaller);
        }
        return nanos;
    }

    /// The length of one of a type's counts.
    static long tickNanos(DataType type) {
        return TimeUnit.NANOSECOND.perDay() / TickKernels.perDay(type);
    }

    /// How many of a type's counts make the unit, or 0 if one is longer.
    static long ticks(DataType type, CalendarUnit unit) {
        return nanos(unit) / tickNanos(type);
    }

    static String name(CalendarUnit unit) {
        return unit.name().toLowerCase(Locale.ROOT);
    }
}
