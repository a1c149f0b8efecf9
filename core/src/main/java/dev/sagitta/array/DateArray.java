package dev.sagitta.array;

import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.memory.Tenure;
import dev.sagitta.type.DateType;
import dev.sagitta.type.Types;
import java.time.LocalDate;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/// An array of calendar days.
public final class DateArray extends TemporalArray<DateArray, LocalDate> {
    DateArray(ArrayData data, Tenure tenure) {
        super(data, tenure);
    }

    /// An array of `date32`.
    public static DateArray of(@Nullable LocalDate... values) {
        return (DateArray) from(Types.date32(), Arrays.asList(values));
    }

    @Override
    public DateType type() {
        return (DateType) super.type();
    }

    @Override
    LocalDate fromTicks(long ticks) {
        return LocalDate.ofEpochDay(Math.floorDiv(ticks, type().perDay()));
    }
}
