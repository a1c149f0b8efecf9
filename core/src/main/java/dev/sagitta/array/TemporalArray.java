package dev.sagitta.array;

import dev.sagitta.core.ValueException;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.memory.Tenure;
import java.time.DateTimeException;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/// An array of dates, times, timestamps or durations, each stored as a count of its type's unit.
public abstract sealed class TemporalArray<A extends Array, T> extends TypedArray<A, T>
        permits DateArray, TimeArray, TimestampArray, DurationArray {

    TemporalArray(ArrayData data, Tenure tenure) {
        super(data, tenure);
    }

    /// The value, or null.
    public final @Nullable T get(long row) {
        return getObject(row);
    }

    /// The stored count of a row that is not null.
    public final long getLong(long row) {
        return content().layout().width() == Long.BYTES ? longAt(row) : intAt(row);
    }

    abstract T fromTicks(long ticks);

    @Override
    final T read(ArrayData data, long row) {
        return convert(row, this::fromTicks);
    }

    final <R> R convert(long row, LongFunction<R> conversion) {
        long ticks = getLong(row);
        try {
            return conversion.apply(ticks);
        } catch (DateTimeException | ArithmeticException _) {
            throw new ValueException(
                            "the " + type() + " value " + ticks + " is outside what java.time holds; use getLong")
                    .at("row " + row);
        }
    }
}
