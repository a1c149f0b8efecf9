package dev.sagitta.type;

import org.jspecify.annotations.Nullable;

/// With a zone, instants since 1970 UTC that are shown in that zone. Without one, readings of a wall clock.
///
/// @param zone a name such as `Europe/Paris` or an offset such as `+07:30`; an empty one means none
public record TimestampType(TimeUnit unit, @Nullable String zone) implements DataType {
    public TimestampType {
        zone = zone == null || zone.isEmpty() ? null : zone;
    }

    @Override
    public String toString() {
        return "timestamp[" + unit.symbol() + (zone == null ? "" : ", " + zone) + "]";
    }
}
