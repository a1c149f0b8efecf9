package dev.sagitta.array;

import dev.sagitta.core.TypeException;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.memory.Tenure;
import dev.sagitta.core.internal.values.Ticks;
import dev.sagitta.type.TimestampType;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.temporal.Temporal;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/// An array of timestamps. Its values are [Instant]s if the type has a zone, and otherwise [LocalDateTime]s.
public final class TimestampArray extends TemporalArray<TimestampArray, Temporal> {
    // Looked up when first asked for; racing threads find the same.
    private @Nullable ZoneId zoneId;

    TimestampArray(ArrayData data, Tenure tenure) {
        super(data, tenure);
    }

    public static TimestampArray of(TimestampType type, @Nullable Temporal... values) {
        return (TimestampArray) from(type, Arrays.asList(values));
    }

    @Override
    public TimestampType type() {
        return (TimestampType) super.type();
    }

    /// The instant, or null. Timestamps without a zone name no instant, and are refused.
    public @Nullable Instant getInstant(long row) {
        requireZone();
        return (Instant) getObject(row);
    }

    /// The instant in the type's zone, or null. Timestamps without a zone are refused.
    public @Nullable ZonedDateTime getZonedDateTime(long row) {
        ZoneId zone = zone();
        return isNull(row) ? null : convert(row, ticks -> instant(ticks).atZone(zone));
    }

    /// What a wall clock shows, in the type's zone if it has one; or null.
    public @Nullable LocalDateTime getLocalDateTime(long row) {
        if (type().zone() == null) {
            return (LocalDateTime) getObject(row);
        }
        ZonedDateTime zoned = getZonedDateTime(row);
        return zoned == null ? null : zoned.toLocalDateTime();
    }

    @Override
    Temporal fromTicks(long ticks) {
        return type().zone() == null ? LocalDateTime.ofInstant(instant(ticks), ZoneOffset.UTC) : instant(ticks);
    }

    private Instant instant(long ticks) {
        return Instant.EPOCH.plus(Ticks.toDuration(ticks, type().unit()));
    }

    private ZoneId zone() {
        ZoneId zone = zoneId;
        if (zone == null) {
            try {
                zone = ZoneId.of(requireZone());
            } catch (DateTimeException _) {
                throw new TypeException("the time zone \"" + type().zone() + "\" is unknown; use getInstant");
            }
            zoneId = zone;
        }
        return zone;
    }

    private String requireZone() {
        String zone = type().zone();
        if (zone == null) {
            throw new TypeException(type() + " has no zone, so its values are not instants; use getLocalDateTime");
        }
        return zone;
    }
}
