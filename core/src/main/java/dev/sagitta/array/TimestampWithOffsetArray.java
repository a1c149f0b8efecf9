package dev.sagitta.array;

import dev.sagitta.core.ValueException;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.memory.Tenure;
import dev.sagitta.core.internal.values.JavaValues;
import dev.sagitta.type.DataType;
import dev.sagitta.type.TimeUnit;
import dev.sagitta.type.Types;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// An array of `arrow.timestamp_with_offset`: instants that each keep their offset from UTC.
public final class TimestampWithOffsetArray extends CanonicalArray<TimestampWithOffsetArray, OffsetDateTime> {
    private static final int SECONDS_PER_MINUTE = 60;

    private final TimestampArray instants;
    private final Array offsets;

    TimestampWithOffsetArray(ArrayData data, Tenure tenure) {
        super(data, tenure);
        instants = (TimestampArray) lend(data.field(0));
        offsets = lend(data.field(1));
    }

    public static TimestampWithOffsetArray of(TimeUnit unit, @Nullable OffsetDateTime... values) {
        return (TimestampWithOffsetArray) from(Types.timestampWithOffset(unit), Arrays.asList(values));
    }

    static List<Object> toStorage(OffsetDateTime value, DataType type) {
        int seconds = value.getOffset().getTotalSeconds();
        if (seconds % SECONDS_PER_MINUTE != 0) {
            throw JavaValues.doesNotFit("the offset " + value.getOffset(), type);
        }
        return List.of(value.toInstant(), seconds / SECONDS_PER_MINUTE);
    }

    /// As the format says, a null timestamp is a null value, and a null offset is zero.
    @Override
    @Nullable
    OffsetDateTime read(ArrayData data, long row) {
        Instant instant = instants.getInstant(row);
        int minutes = offsets.getObject(row) instanceof Short given ? given : 0;
        try {
            return instant == null ? null : instant.atOffset(ZoneOffset.ofTotalSeconds(minutes * SECONDS_PER_MINUTE));
        } catch (DateTimeException _) {
            throw new ValueException(instant + " at an offset of " + minutes
                            + " minutes is outside what java.time holds; use storage")
                    .at("row " + row);
        }
    }
}
