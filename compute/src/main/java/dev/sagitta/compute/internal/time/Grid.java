package dev.sagitta.compute.internal.time;

import static dev.sagitta.compute.internal.time.TickKernels.plus;
import static dev.sagitta.compute.internal.time.TickKernels.times;
import static dev.sagitta.compute.internal.time.TickLoop.REFUSED;

import dev.sagitta.compute.internal.run.Signs;
import dev.sagitta.core.internal.values.Civil;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/// The boundaries that counts are rounded to. One that the counts cannot reach is [TickLoop#REFUSED].
abstract class Grid implements LongUnaryOperator {
    enum Direction {
        DOWN,
        UP,
        /// Up, also from a boundary.
        NEXT,
        /// To the nearer boundary, and up from halfway.
        NEAREST
    }

    final Direction direction;

    Grid(Direction direction) {
        this.direction = direction;
    }

    /// The last boundary that is not after `ticks`.
    abstract long floor(long ticks);

    /// The boundary that follows the `floor` of `ticks`.
    abstract long next(long ticks, long floor);

    @Override
    public final long applyAsLong(long ticks) {
        long floor = floor(ticks);
        if (direction == Direction.DOWN || floor == REFUSED) {
            return floor;
        }
        long next = next(ticks, floor);
        if (direction == Direction.NEXT) {
            return next;
        }
        // Past the last count, the next boundary still counts as no nearer than that.
        long ahead = (next == REFUSED ? Long.MAX_VALUE : next) - ticks;
        long up = direction == Direction.UP ? Signs.nonZero(ticks - floor) : ~Signs.below(ticks - floor, ahead);
        return floor ^ ((floor ^ next) & (up >> (Long.SIZE - 1)));
    }

    /// Steps of one length, of which one starts `lead` ticks before 1970.
    static final class Even extends Grid implements Division.Twin {
        private final Divisor step;
        private final long lead;

        Even(Direction direction, long step, long lead) {
            super(direction);
            this.step = Divisor.of(step);
            this.lead = lead;
        }

        @Override
        public Division division() {
            long push = switch (direction) {
                case DOWN -> 0;
                case UP -> step.value() - 1;
                case NEXT -> step.value();
                case NEAREST -> step.value() / 2;
            };
            return new Division(Division.Result.MULTIPLE, step.value(), lead + push, 1, push);
        }

        @Override
        long floor(long ticks) {
            long past = step.floorMod(ticks) - (step.value() - lead);
            return plus(ticks, -(past + (step.value() & (past >> (Long.SIZE - 1)))));
        }

        @Override
        long next(long ticks, long floor) {
            return plus(floor, step.value());
        }
    }

    /// Steps of one length that begin anew with each of a longer unit.
    static final class Nested extends Grid {
        private final Divisor step;
        private final Divisor outer;

        Nested(Direction direction, long step, long outer) {
            super(direction);
            this.step = Divisor.of(step);
            this.outer = Divisor.of(outer);
        }

        @Override
        long floor(long ticks) {
            return plus(ticks, -step.floorMod(outer.floorMod(ticks)));
        }

        @Override
        long next(long ticks, long floor) {
            return plus(floor, step.value());
        }
    }

    /// Steps of whole days that begin anew with each month, or with the first week of each year.
    static final class Days extends Grid {
        private final Divisor perDay;
        private final Divisor step;
        private final @Nullable Weeks weeks;

        Days(Direction direction, long perDay, long step, @Nullable Weeks weeks) {
            super(direction);
            this.perDay = Divisor.of(perDay);
            this.step = Divisor.of(step);
            this.weeks = weeks;
        }

        @Override
        long floor(long ticks) {
            long days = perDay.floorDiv(ticks);
            long sinceOrigin = weeks == null
                    ? Civil.day(days) - 1
                    : 7 * (weeks.number(days) - 1) + Civil.dayOfWeek(days, weeks.firstDay());
            return times(days - step.floorMod(sinceOrigin), perDay.value());
        }

        @Override
        long next(long ticks, long floor) {
            return times(perDay.floorDiv(floor) + step.value(), perDay.value());
        }
    }

    /// Steps of whole months, from January of the year `origin`, or of each year.
    static final class Months extends Grid {
        private static final DayTable MONTHS = DayTable.of(Fields.MONTHS);

        private final Divisor perDay;
        private final Divisor step;
        private final long origin;
        private final boolean withinYear;

        Months(Direction direction, long perDay, long step, long origin, boolean withinYear) {
            super(direction);
            this.perDay = Divisor.of(perDay);
            this.step = Divisor.of(step);
            this.origin = origin;
            this.withinYear = withinYear;
        }

        @Override
        long floor(long ticks) {
            return start(firstMonth(ticks));
        }

        @Override
        long next(long ticks, long floor) {
            return start(firstMonth(ticks) + step.value());
        }

        private long firstMonth(long ticks) {
            long months = MONTHS.applyAsLong(perDay.floorDiv(ticks));
            return months - step.floorMod(withinYear ? Civil.floorMod(months, 12) : months - 12 * origin);
        }

        private long start(long months) {
            long year = Civil.floorDiv(months, 12);
            return times(Civil.days(year, months - 12 * year + 1, 1), perDay.value());
        }
    }
}
