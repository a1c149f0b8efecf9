package dev.sagitta.array;

import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Tenure;
import dev.sagitta.type.IntervalType;
import dev.sagitta.type.TimeUnit;
import org.jspecify.annotations.Nullable;

/// An array of calendar intervals in any of the three units.
public final class IntervalArray extends TypedArray<IntervalArray, Interval> {
    IntervalArray(ArrayData data, Tenure tenure) {
        super(data, tenure);
    }

    @Override
    public IntervalType type() {
        return (IntervalType) super.type();
    }

    public @Nullable Interval get(long row) {
        return getObject(row);
    }

    @Override
    Interval read(ArrayData data, long row) {
        Buffer parts = data.bytes(row);
        return switch (type().unit()) {
            case YEAR_MONTH -> new Interval(parts.getInt(0), 0, 0);
            case DAY_TIME -> new Interval(0, parts.getInt(0), parts.getInt(1) * TimeUnit.MILLISECOND.nanos());
            case MONTH_DAY_NANO -> new Interval(parts.getInt(0), parts.getInt(1), parts.getLong(1));
        };
    }
}
