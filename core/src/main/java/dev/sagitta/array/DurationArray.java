package dev.sagitta.array;

import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.memory.Tenure;
import dev.sagitta.core.internal.values.Ticks;
import dev.sagitta.type.DurationType;
import dev.sagitta.type.TimeUnit;
import dev.sagitta.type.Types;
import java.time.Duration;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/// An array of exact lengths of time.
public final class DurationArray extends TemporalArray<DurationArray, Duration> {
    DurationArray(ArrayData data, Tenure tenure) {
        super(data, tenure);
    }

    public static DurationArray of(TimeUnit unit, @Nullable Duration... values) {
        return (DurationArray) from(Types.duration(unit), Arrays.asList(values));
    }

    @Override
    public DurationType type() {
        return (DurationType) super.type();
    }

    @Override
    Duration fromTicks(long ticks) {
        return Ticks.toDuration(ticks, type().unit());
    }
}
