package dev.sagitta.compute.internal.time;

import dev.sagitta.core.internal.values.Civil;
import java.util.function.LongUnaryOperator;

/// Which of `count` repeating steps of `size` ticks a count lies in: the hour of the day, the minute of the hour.
record Cycle(long size, long count) implements LongUnaryOperator {
    @Override
    public long applyAsLong(long ticks) {
        return Civil.floorMod(Civil.floorDiv(ticks, size), count);
    }
}
