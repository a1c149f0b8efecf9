package dev.sagitta.compute.internal.time;

import dev.sagitta.compute.ClockChange;
import dev.sagitta.compute.internal.cast.Casts;
import dev.sagitta.compute.internal.elementwise.Kernel;
import dev.sagitta.compute.internal.function.Definition;
import dev.sagitta.compute.internal.function.Options;
import dev.sagitta.type.DataType;
import dev.sagitta.type.TimeUnit;
import dev.sagitta.type.TimestampType;
import dev.sagitta.type.Types;
import java.util.List;
import java.util.function.LongUnaryOperator;

/// The functions that go between instants and the clock of a zone.
final class Zoning {
    private Zoning() {}

    static List<Definition> all() {
        return List.of(
                Takes.READINGS
                        .define(
                                "assume_timezone",
                                "The instants at which a zone's clock shows these times.",
                                Zoning::assume)
                        .required("timezone", Object.class)
                        .option("ambiguous", ClockChange.RAISE)
                        .option("nonexistent", ClockChange.RAISE),
                Takes.TIMESTAMPS.define(
                        "local_timestamp",
                        "What the clock of the zone shows, without the zone.",
                        (type, _) -> local(type)),
                Takes.INSTANTS.define(
                        "is_dst", "Whether the zone is on daylight saving time.", (type, _) -> isDaylight(type)));
    }

    private static Kernel local(DataType type) {
        Kernel toClock = TickKernels.toClock(type);
        return toClock != null ? toClock : Casts.kernel(type, Types.timestamp(unit(type)), true);
    }

    private static Kernel isDaylight(DataType type) {
        Zone zone = Zone.of(type);
        Divisor perSecond = Divisor.of(unit(type).perSecond());
        return Fields.asBits(
                TickKernels.of(type, Types.int8(), ticks -> zone.daylightAt(perSecond.floorDiv(ticks)), _ -> ""));
    }

    private static Kernel assume(DataType type, Options options) {
        Zone zone = Zone.named(options.get("timezone", Object.class).toString());
        Assumption assumption = new Assumption(
                zone,
                Divisor.of(unit(type).perSecond()),
                options.get("ambiguous", ClockChange.class),
                options.get("nonexistent", ClockChange.class));
        return TickKernels.of(type, Types.timestamp(unit(type), zone.name()), assumption, assumption::fault);
    }

    private static TimeUnit unit(DataType timestamp) {
        return ((TimestampType) timestamp).unit();
    }

    private record Assumption(Zone zone, Divisor perSecond, ClockChange ambiguous, ClockChange nonexistent)
            implements LongUnaryOperator {
        @Override
        public long applyAsLong(long reading) {
            long second = perSecond.floorDiv(reading);
            int before = zone.offsetBefore(second);
            int after = zone.offsetAfter(second);
            if (before == after) {
                return TickKernels.plus(reading, -after * perSecond.value());
            }
            ClockChange choice = before < after ? nonexistent : ambiguous;
            if (choice == ClockChange.RAISE) {
                return TickLoop.REFUSED;
            }
            if (before > after) {
                return TickKernels.plus(
                        reading, -(choice == ClockChange.EARLIEST ? before : after) * perSecond.value());
            }
            long change = TickKernels.times(zone.changeAt(second), perSecond.value());
            return choice == ClockChange.EARLIEST && change != TickLoop.REFUSED ? change - 1 : change;
        }

        String fault(long reading) {
            long second = perSecond.floorDiv(reading);
            int change = zone.offsetAfter(second) - zone.offsetBefore(second);
            if (change == 0) {
                return "in " + zone.id() + " is out of the range of its type";
            }
            return (change > 0 ? "is skipped in " : "comes twice in ") + zone.id() + "; set the option "
                    + (change > 0 ? "nonexistent" : "ambiguous") + " to earliest or latest";
        }
    }
}
