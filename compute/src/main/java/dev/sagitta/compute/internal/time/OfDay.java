package dev.sagitta.compute.internal.time;

import dev.sagitta.core.internal.values.Civil;
import java.util.function.LongUnaryOperator;

/// A field of the day that a count lies in.
record OfDay(long perDay, DayTable field) implements LongUnaryOperator {
    @Override
    public long applyAsLong(long ticks) {
        return field.applyAsLong(Civil.floorDiv(ticks, perDay));
    }
}
