package dev.sagitta.array;

import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.memory.Tenure;
import dev.sagitta.type.TimeType;
import dev.sagitta.type.TimeUnit;
import dev.sagitta.type.Types;
import java.time.LocalTime;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/// An array of times of day.
public final class TimeArray extends TemporalArray<TimeArray, LocalTime> {
    TimeArray(ArrayData data, Tenure tenure) {
        super(data, tenure);
    }

    public static TimeArray of(TimeUnit unit, @Nullable LocalTime... values) {
        return (TimeArray) from(Types.time(unit), Arrays.asList(values));
    }

    @Override
    public TimeType type() {
        return (TimeType) super.type();
    }

    @Override
    LocalTime fromTicks(long ticks) {
        return LocalTime.ofNanoOfDay(Math.multiplyExact(ticks, type().unit().nanos()));
    }
}
