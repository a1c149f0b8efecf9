package dev.sagitta.core.internal.values;

import dev.sagitta.type.DataType;
import dev.sagitta.type.DateType;
import dev.sagitta.type.DurationType;
import dev.sagitta.type.TimeType;
import dev.sagitta.type.TimeUnit;
import dev.sagitta.type.TimestampType;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;

/// Converts between `java.time` and the counts that temporal types store.
public final class Ticks {
    private Ticks() {}

    public static Duration toDuration(long ticks, TimeUnit unit) {
        return Duration.ofSeconds(
                Math.floorDiv(ticks, unit.perSecond()), Math.floorMod(ticks, unit.perSecond()) * unit.nanos());
    }

    /// The count that stands for exactly this value.
    public static long of(Object value, DataType type) {
        try {
            return switch (type) {
                case DateType date
                when value instanceof LocalDate day -> Math.multiplyExact(day.toEpochDay(), date.perDay());
                case TimeType time when value instanceof LocalTime clock -> of(0, clock.toNanoOfDay(), time.unit());
                case DurationType duration
                when value instanceof Duration length -> of(length.getSeconds(), length.getNano(), duration.unit());
                case TimestampType timestamp -> {
                    Instant instant = instantOf(value, timestamp);
                    yield of(instant.getEpochSecond(), instant.getNano(), timestamp.unit());
                }
                default -> throw JavaValues.wrongClass(value, type);
            };
        } catch (ArithmeticException _) {
            throw JavaValues.doesNotFit(value, type);
        }
    }

    private static Instant instantOf(Object value, TimestampType type) {
        boolean zoned = type.zone() != null;
        return switch (value) {
            case LocalDateTime local when !zoned -> local.toInstant(ZoneOffset.UTC);
            case Instant instant when zoned -> instant;
            case ZonedDateTime time when zoned -> time.toInstant();
            case OffsetDateTime time when zoned -> time.toInstant();
            default -> throw JavaValues.wrongClass(value, type);
        };
    }

    private static long of(long seconds, long nanos, TimeUnit unit) {
        if (nanos % unit.nanos() != 0) {
            throw new ArithmeticException();
        }
        // Borrowing a second keeps the lowest count from overflowing on the way.
        long borrowed = seconds < 0 ? 1 : 0;
        return Math.addExact(
                Math.multiplyExact(seconds + borrowed, unit.perSecond()),
                nanos / unit.nanos() - borrowed * unit.perSecond());
    }
}
