package dev.sagitta.compute.internal.time;

import dev.sagitta.compute.CalendarUnit;
import dev.sagitta.compute.internal.cast.Casts;
import dev.sagitta.compute.internal.elementwise.BinaryLoop;
import dev.sagitta.compute.internal.elementwise.ElementFunction;
import dev.sagitta.compute.internal.elementwise.Kernel;
import dev.sagitta.compute.internal.elementwise.Promotion;
import dev.sagitta.compute.internal.elementwise.Work;
import dev.sagitta.compute.internal.function.Definition;
import dev.sagitta.compute.internal.function.Options;
import dev.sagitta.compute.internal.run.Failures;
import dev.sagitta.compute.internal.run.Lanes;
import dev.sagitta.compute.internal.run.Strides;
import dev.sagitta.compute.internal.time.DifferenceLoop.Place;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Bitmap;
import dev.sagitta.core.internal.loop.Lane;
import dev.sagitta.core.internal.loop.Shape;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.core.internal.values.Civil;
import dev.sagitta.type.DataType;
import dev.sagitta.type.IntervalType;
import dev.sagitta.type.TimeType;
import dev.sagitta.type.TimeUnit;
import dev.sagitta.type.TimestampType;
import dev.sagitta.type.Types;
import java.lang.invoke.MethodHandles;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/// The functions that count the boundaries between two dates or times, on the clock of their zone.
final class Differences {
    static final Shape<DifferenceLoop.Spec, DifferenceLoop> SCALAR =
            new Shape<>(MethodHandles.lookup(), "ScalarDifference", DifferenceLoop.class);
    private static final Shape<DifferenceLoop.Spec, DifferenceLoop> VECTOR =
            new Shape<>(MethodHandles.lookup(), "VectorDifference", DifferenceLoop.class);
    private static final Place WHOLE = new Place(Long.BYTES, 0, 1);

    private static final LongUnaryOperator QUARTERS = Differences::quarters;

    private Differences() {}

    static List<Definition> all() {
        List<Definition> all = new ArrayList<>();
        all.add(counting(CalendarUnit.YEAR, Takes.DAYS, (type, _) -> ofDay(type, Fields.YEAR, WHOLE)));
        all.add(counting(CalendarUnit.QUARTER, Takes.DAYS, (type, _) -> ofDay(type, QUARTERS, WHOLE)));
        all.add(Fields.withWeekStart(counting(
                CalendarUnit.WEEK,
                Takes.DAYS,
                (type, options) -> ofDay(type, new WeekCount(Fields.weekStart(options)), WHOLE))));
        for (CalendarUnit unit : List.copyOf(EnumSet.range(CalendarUnit.NANOSECOND, CalendarUnit.DAY))
                .reversed()) {
            Takes takes = unit == CalendarUnit.DAY ? Takes.DAYS : Takes.CLOCKS;
            all.add(counting(unit, takes, (type, _) -> inUnit(type, unit, false, WHOLE)));
        }
        all.add(interval(
                "month",
                "The month boundaries from `start` to `end`, as an interval.",
                Takes.DAYS,
                IntervalType.Unit.YEAR_MONTH,
                type -> List.of(ofDay(type, Fields.MONTHS, new Place(Integer.BYTES, 0, 1)))));
        all.add(interval(
                "day_time",
                "The differences in days, and in milliseconds of the day, as an interval.",
                Takes.CLOCKS,
                IntervalType.Unit.DAY_TIME,
                type -> List.of(
                        inUnit(type, CalendarUnit.DAY, false, new Place(Integer.BYTES, 0, 2)),
                        inUnit(type, CalendarUnit.MILLISECOND, true, new Place(Integer.BYTES, 1, 2)))));
        all.add(interval(
                "month_day_nano",
                "The differences in months, in days of the month and in nanoseconds of the day, as an interval.",
                Takes.CLOCKS,
                IntervalType.Unit.MONTH_DAY_NANO,
                type -> List.of(
                        ofDay(type, Fields.MONTHS, new Place(Integer.BYTES, 0, 4)),
                        ofDay(type, Fields.DAY, new Place(Integer.BYTES, 1, 4)),
                        inUnit(type, CalendarUnit.NANOSECOND, true, new Place(Long.BYTES, 1, 2)))));
        return all;
    }

    private static Definition counting(CalendarUnit unit, Takes takes, BiFunction<DataType, Options, Part> part) {
        return define(
                Units.name(unit) + "s_between",
                "How many times a new " + Units.name(unit) + " begins from `start` to `end`.",
                takes,
                Types.int64(),
                (type, options) -> List.of(part.apply(type, options)));
    }

    private static Definition interval(
            String name, String summary, Takes takes, IntervalType.Unit unit, Function<DataType, List<Part>> parts) {
        return define(name + "_interval_between", summary, takes, Types.interval(unit), (type, _) -> parts.apply(type));
    }

    private static Definition define(
            String name,
            String summary,
            Takes takes,
            DataType result,
            BiFunction<DataType, Options, List<Part>> parts) {
        return Definition.elementWith(
                        name,
                        summary,
                        options -> takes.function(arguments -> {
                            DataType type = common(
                                    arguments.get(0).type(), arguments.get(1).type());
                            return kernel(parts.apply(type, options), result, arguments)
                                    .after(TickKernels.toClock(type), TickKernels.toClock(type))
                                    .after(
                                            inType(arguments.get(0).type(), type),
                                            inType(arguments.get(1).type(), type));
                        }))
                .takes(takes.words, "start", "end");
    }

    private static Kernel kernel(List<Part> parts, DataType result, List<ElementFunction.Argument> arguments) {
        List<DifferenceLoop> loops = parts.stream()
                .map(part -> (part.place().equals(WHOLE) && Lanes.useMasks(Lane.signed(Long.BYTES)) ? VECTOR : SCALAR)
                        .of(new DifferenceLoop.Spec(
                                part.factor(),
                                part.place(),
                                arguments.get(0).constant(),
                                arguments.get(1).constant())))
                .toList();
        return new Kernel(result, work -> {
            for (int i = 0; i < parts.size(); i++) {
                subtract(parts.get(i), loops.get(i), result, work);
            }
        });
    }

    private static void subtract(Part part, DifferenceLoop loop, DataType result, Work work) {
        try (Scope scratch = Scope.open()) {
            Buffer start = part.counts(work.input(0), scratch);
            Buffer end = part.counts(work.input(1), scratch);
            long row = Strides.firstFailure(
                    loop, work.length(), (from, to) -> loop.run(start, end, work.out(), work.valid(), from, to));
            if (row != BinaryLoop.DONE) {
                String span = "the time from " + work.valueAt(0, row) + " to " + work.valueAt(1, row);
                throw work.failure(row, span + " overflows " + result);
            }
        }
    }

    /// The type that holds both, in which UTC and an offset of zero are one zone.
    private static DataType common(DataType start, DataType end) {
        if (!Promotion.shareTimeline(start, end) || !Zone.of(start).hasClockOf(Zone.of(end))) {
            throw Failures.wrongTypes(List.of(start, end), "two times, or two dates or timestamps in one zone");
        }
        TimeUnit unit = Promotion.finerUnit(start, end);
        if (start.equals(end)) {
            return start;
        }
        return start instanceof TimeType
                ? Types.time(unit)
                : new TimestampType(unit, start instanceof TimestampType timestamp ? timestamp.zone() : null);
    }

    private static @Nullable Kernel inType(DataType from, DataType to) {
        return from.equals(to) ? null : Casts.kernel(from, to, true);
    }

    private static Part ofDay(DataType type, LongUnaryOperator field, Place place) {
        return new Part(TickKernels.ofDay(type, Types.int64(), field), 1, place);
    }

    /// Whole units since 1970, or since midnight.
    private static Part inUnit(DataType type, CalendarUnit unit, boolean withinDay, Place place) {
        long size = Math.max(1, Units.ticks(type, unit));
        Division.Twin field = withinDay ? new Cycle(size, TickKernels.perDay(type) / size) : new Count(size);
        return new Part(
                size == 1 && !withinDay
                        ? Casts.kernel(type, Types.int64(), true)
                        : TickKernels.ofConstant(type, Types.int64(), field),
                Math.max(1, Units.tickNanos(type) / Units.nanos(unit)),
                place);
    }

    private static long quarters(long days) {
        return Civil.floorDiv(Civil.months(days), 3);
    }

    /// One number of a result: the difference of a field, times a factor.
    private record Part(Kernel field, long factor, Place place) {
        Buffer counts(ArrayData times, Scope scope) {
            return field.convert(times, Bitmap.ALL_SET, 0, scope).rows(0);
        }
    }

    private record Count(long size) implements Division.Twin {
        @Override
        public Division division() {
            return new Division(Division.Result.QUOTIENT, size, 0, 1, 0);
        }

        @Override
        public long applyAsLong(long ticks) {
            return Civil.floorDiv(ticks, size);
        }
    }

    private record WeekCount(int firstDay) implements LongUnaryOperator {
        @Override
        public long applyAsLong(long days) {
            return Civil.floorDiv(days + 4 - firstDay, 7);
        }
    }
}
