package dev.sagitta.compute.internal.time;

import static dev.sagitta.compute.internal.time.TickKernels.plus;
import static dev.sagitta.compute.internal.time.TickLoop.REFUSED;

/// The instants at which a zone's clock shows the boundaries of another grid. A skipped one counts at the change.
final class ZonedGrid extends Grid {
    private final Grid clock;
    private final Zone zone;
    private final Divisor perSecond;
    private final boolean repeats;

    /// `repeats` says whether a boundary that the clock shows twice counts twice, as an hour does and a day does not.
    ZonedGrid(Direction direction, Grid clock, Zone zone, long perSecond, boolean repeats) {
        super(direction);
        this.clock = clock;
        this.zone = zone;
        this.perSecond = Divisor.of(perSecond);
        this.repeats = repeats;
    }

    @Override
    long floor(long ticks) {
        long offset = offsetAt(ticks);
        long reading = plus(ticks, offset);
        return reading == REFUSED ? REFUSED : instant(clock.floor(reading), offset, Long.MIN_VALUE);
    }

    @Override
    long next(long ticks, long floor) {
        long offset = offsetAt(ticks);
        return instant(clock.next(ticks + offset, clock.floor(ticks + offset)), offset, ticks);
    }

    /// The instant later than `after` for a boundary that was found on a clock with this offset.
    private long instant(long boundary, long offset, long after) {
        long guess = plus(boundary, -offset);
        if (boundary == REFUSED || guess == REFUSED) {
            return REFUSED;
        }
        if (repeats) {
            long shown = guess + offsetAt(guess);
            if (shown == boundary || clock.floor(shown) == shown) {
                return guess;
            }
        }
        long second = perSecond.floorDiv(boundary);
        long first = plus(boundary, -zone.offsetBefore(second) * perSecond.value());
        long last = plus(boundary, -zone.offsetAfter(second) * perSecond.value());
        if (last < first) {
            return TickKernels.times(zone.changeAt(second), perSecond.value());
        }
        return first > after ? first : last;
    }

    private long offsetAt(long ticks) {
        return zone.offsetAt(perSecond.floorDiv(ticks)) * perSecond.value();
    }
}
