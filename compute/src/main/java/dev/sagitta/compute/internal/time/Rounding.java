package dev.sagitta.compute.internal.time;

import dev.sagitta.compute.CalendarUnit;
import dev.sagitta.compute.internal.elementwise.Kernel;
import dev.sagitta.compute.internal.function.Definition;
import dev.sagitta.compute.internal.function.Options;
import dev.sagitta.compute.internal.time.Grid.Direction;
import dev.sagitta.core.ArgumentException;
import dev.sagitta.core.internal.values.Civil;
import dev.sagitta.type.DataType;
import dev.sagitta.type.DateType;
import dev.sagitta.type.TimeType;
import dev.sagitta.type.TimeUnit;
import java.math.BigInteger;
import java.util.List;
import java.util.function.LongUnaryOperator;

/// The functions that round dates and times to multiples of a unit.
final class Rounding {
    private static final long DAY_NANOS = TimeUnit.NANOSECOND.perDay();
    private static final int EPOCH_YEAR = 1970;

    private Rounding() {}

    static List<Definition> all() {
        return List.of(
                define("floor", "Rounds down to a multiple of a unit.", Direction.DOWN),
                define("ceil", "Rounds up to a multiple of a unit.", Direction.UP),
                define("round", "Rounds to the nearest multiple of a unit, and up from halfway.", Direction.NEAREST));
    }

    private static Definition define(String name, String summary, Direction direction) {
        return Takes.CLOCKS
                .define(name + "_temporal", summary, (type, options) -> {
                    boolean strict = direction == Direction.UP && options.flag("ceil_is_strictly_greater");
                    return kernel(type, strict ? Direction.NEXT : direction, options);
                })
                .option("multiple", 1L)
                .option("unit", CalendarUnit.DAY)
                .option("week_starts_monday", true)
                .option("ceil_is_strictly_greater", false)
                .option("calendar_based_origin", false);
    }

    private static Kernel kernel(DataType type, Direction direction, Options options) {
        CalendarUnit unit = options.get("unit", CalendarUnit.class);
        if (type instanceof TimeType && unit.compareTo(CalendarUnit.DAY) > 0) {
            throw new ArgumentException("a time of day has no " + Units.name(unit)).at("option unit");
        }
        Grid grid = grid(type, direction, unit, options);
        Zone zone = Zone.of(type);
        LongUnaryOperator rounding = grid;
        if (type instanceof TimeType) {
            // The clock goes on from midnight.
            Divisor day = Divisor.of(TickKernels.perDay(type));
            rounding = ticks -> day.floorMod(grid.applyAsLong(ticks));
        } else if (!zone.isUtc()) {
            long perSecond = Units.ticks(type, CalendarUnit.SECOND);
            rounding = new ZonedGrid(direction, grid, zone, perSecond, unit.compareTo(CalendarUnit.DAY) < 0);
        }
        return TickKernels.of(type, type, rounding, _ -> "is rounded out of the range of " + type);
    }

    private static Grid grid(DataType type, Direction direction, CalendarUnit unit, Options options) {
        long multiple = options.integer("multiple", 1, Integer.MAX_VALUE);
        boolean anew = options.flag("calendar_based_origin") && multiple > 1;
        long perDay = TickKernels.perDay(type);
        Weeks weeks = options.flag("week_starts_monday") ? Weeks.ISO : Weeks.US;
        return switch (unit) {
            case YEAR -> new Grid.Months(direction, perDay, 12 * multiple, 0, false);
            case QUARTER -> new Grid.Months(direction, perDay, 3 * multiple, EPOCH_YEAR, anew);
            case MONTH -> new Grid.Months(direction, perDay, multiple, EPOCH_YEAR, anew);
            case WEEK ->
                anew
                        ? new Grid.Days(direction, perDay, 7 * multiple, weeks)
                        : new Grid.Even(
                                direction, step(type, unit, multiple), Civil.dayOfWeek(0, weeks.firstDay()) * perDay);
            case DAY ->
                anew
                        ? new Grid.Days(direction, perDay, multiple, null)
                        : new Grid.Even(direction, step(type, unit, multiple), 0);
            default -> {
                long outer = Units.nanos(unit) * Units.inNext(unit);
                if (anew && outer <= finest(type)) {
                    yield new Grid.Even(direction, step(type, unit, 1), 0);
                }
                long step = step(type, unit, multiple);
                yield anew
                        ? new Grid.Nested(direction, step, outer / Units.tickNanos(type))
                        : new Grid.Even(direction, step, 0);
            }
        };
    }

    /// The counts from one boundary to the next. Where every value lies on one, that is from one value to the next.
    private static long step(DataType type, CalendarUnit unit, long multiple) {
        BigInteger nanos = BigInteger.valueOf(Units.nanos(unit)).multiply(BigInteger.valueOf(multiple));
        BigInteger finest = BigInteger.valueOf(finest(type));
        BigInteger ticks = nanos.max(finest).divide(BigInteger.valueOf(Units.tickNanos(type)));
        if (!nanos.gcd(finest).equals(nanos.min(finest)) || ticks.bitLength() >= Long.SIZE) {
            throw new ArgumentException(type + " cannot hold the multiples of " + multiple + " " + Units.name(unit)
                    + "s; cast it to another unit first");
        }
        return ticks.longValue();
    }

    /// The nanoseconds from one of a type's values to the next.
    private static long finest(DataType type) {
        return type instanceof DateType ? DAY_NANOS : Units.tickNanos(type);
    }
}
