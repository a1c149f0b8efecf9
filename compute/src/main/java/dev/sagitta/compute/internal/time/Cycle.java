package dev.sagitta.compute.internal.time;

import dev.sagitta.core.internal.values.Civil;

/// Which of `count` repeating steps of `size` ticks a count lies in: the hour of the day, the day of the week.
///
/// @param lead the step that 1970 begins in, from 0
/// @param first the number of the first step
record Cycle(long size, long count, long lead, long first) implements Division.Twin {
    Cycle(long size, long count) {
        this(size, count, 0, 0);
    }

    @Override
    public long applyAsLong(long ticks) {
        return Civil.floorMod(Civil.floorDiv(ticks, size) + lead, count) + first;
    }

    @Override
    public Division division() {
        return new Division(Division.Result.PART, size * count, size * lead, size, first);
    }
}
