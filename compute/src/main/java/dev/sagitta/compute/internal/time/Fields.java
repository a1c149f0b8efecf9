package dev.sagitta.compute.internal.time;

import dev.sagitta.compute.CalendarUnit;
import dev.sagitta.compute.internal.cast.Casts;
import dev.sagitta.compute.internal.elementwise.Kernel;
import dev.sagitta.compute.internal.function.Definition;
import dev.sagitta.compute.internal.function.Options;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Bitmap;
import dev.sagitta.core.internal.values.Civil;
import dev.sagitta.type.DataType;
import dev.sagitta.type.Field;
import dev.sagitta.type.StructType;
import dev.sagitta.type.Types;
import java.util.List;
import java.util.function.LongUnaryOperator;

/// The functions that read one part of a date or time, on the clock of the column's zone.
final class Fields {
    static final LongUnaryOperator YEAR = Civil::year;
    static final LongUnaryOperator MONTHS = Civil::months;
    static final LongUnaryOperator DAY = Civil::day;

    private static final LongUnaryOperator MONTH = Civil::month;
    private static final LongUnaryOperator LEAP_DAYS = Fields::leapDays;
    private static final LongUnaryOperator ISO_YEAR = Weeks.ISO::year;
    private static final LongUnaryOperator ISO_WEEK = new WeekNumber(Weeks.ISO, false);

    private Fields() {}

    static List<Definition> ofDays() {
        return List.of(
                ofDay("year", "The year, in which 0 is the one before 1.", YEAR),
                ofDay("quarter", "The quarter of the year, from 1.", days -> (Civil.month(days) + 2) / 3),
                ofDay("month", "The month, from 1.", MONTH),
                ofDay("day", "The day of the month, from 1.", DAY),
                ofDay("day_of_year", "The day of the year, from 1.", Civil::dayOfYear),
                withWeekStart(Takes.DAYS.define(
                        "day_of_week", "The day of the week, by default from 0 for Monday.", Fields::dayOfWeek)),
                Takes.DAYS.define(
                        "is_leap_year",
                        "Whether the year has 366 days.",
                        (type, _) -> asBits(TickKernels.ofDay(type, Types.int8(), LEAP_DAYS))
                                .after(TickKernels.toClock(type))),
                struct(
                        "year_month_day",
                        "A struct of `year`, `month` and `day`.",
                        List.of("year", "month", "day"),
                        List.of(YEAR, MONTH, DAY)));
    }

    static List<Definition> ofWeeks() {
        return List.of(
                ofDay("iso_year", "The year that has most of the week, which begins on Monday.", ISO_YEAR),
                ofDay("iso_week", "The week of the ISO year, from 1.", ISO_WEEK),
                struct(
                        "iso_calendar",
                        "A struct of `iso_year`, `iso_week` and `iso_day_of_week`, which is 1 for Monday.",
                        List.of("iso_year", "iso_week", "iso_day_of_week"),
                        List.of(ISO_YEAR, ISO_WEEK, weekdays(1, Weeks.MONDAY, 1))),
                ofDay("us_year", "The year that has most of the week, which begins on Sunday.", Weeks.US::year),
                ofDay("us_week", "The week of the US year, from 1.", new WeekNumber(Weeks.US, false)),
                Takes.DAYS
                        .define("week", "The week of the year, by default the ISO one.", Fields::week)
                        .option("week_starts_monday", true)
                        .option("count_from_zero", false)
                        .option("first_week_is_fully_in_year", false));
    }

    static List<Definition> ofClocks() {
        return List.of(
                ofClock("hour", "The hour of the day.", CalendarUnit.HOUR),
                ofClock("minute", "The minute of the hour.", CalendarUnit.MINUTE),
                ofClock("second", "The second of the minute.", CalendarUnit.SECOND),
                ofClock("millisecond", "The milliseconds since the last second.", CalendarUnit.MILLISECOND),
                ofClock("microsecond", "The microseconds since the last millisecond.", CalendarUnit.MICROSECOND),
                ofClock("nanosecond", "The nanoseconds since the last microsecond.", CalendarUnit.NANOSECOND),
                Takes.CLOCKS.define(
                        "subsecond",
                        "The fraction of the second.",
                        (type, _) -> TickKernels.ofConstant(
                                type,
                                Types.float64(),
                                new Subsecond(Math.max(1, Units.ticks(type, CalendarUnit.SECOND))))));
    }

    static Definition withWeekStart(Definition function) {
        return function.option("count_from_zero", true).option("week_start", (long) Weeks.MONDAY);
    }

    static int weekStart(Options options) {
        return (int) options.integer("week_start", Weeks.MONDAY, Weeks.SUNDAY);
    }

    /// Whether each byte that a kernel gives is not zero.
    static Kernel asBits(Kernel bytes) {
        return Casts.kernel(Types.int8(), Types.bool(), true).after(bytes);
    }

    private static Kernel week(DataType type, Options options) {
        Weeks weeks = new Weeks(
                options.flag("week_starts_monday") ? Weeks.MONDAY : Weeks.SUNDAY,
                options.flag("first_week_is_fully_in_year") ? 0 : Weeks.MIDDLE);
        return onClock(type, new WeekNumber(weeks, options.flag("count_from_zero")));
    }

    private static Definition ofDay(String name, String summary, LongUnaryOperator field) {
        return Takes.DAYS.define(name, summary, (type, _) -> onClock(type, field));
    }

    private static Definition ofClock(String name, String summary, CalendarUnit unit) {
        return Takes.CLOCKS.define(name, summary, (type, _) -> {
            long size = Units.ticks(type, unit);
            Cycle cycle = size == 0 ? new Cycle(1, 1) : new Cycle(size, Units.inNext(unit));
            // Offsets are whole seconds.
            Kernel toClock = TickKernels.toClock(type);
            return TickKernels.ofConstant(type, Types.int64(), cycle)
                    .after(unit.compareTo(CalendarUnit.SECOND) < 0 ? null : toClock);
        });
    }

    private static Definition struct(String name, String summary, List<String> names, List<LongUnaryOperator> fields) {
        StructType struct = new StructType(
                names.stream().map(field -> Field.of(field, Types.int64())).toList());
        return Takes.DAYS.define(name, summary, (type, _) -> {
            List<Kernel> kernels = fields.stream()
                    .map(field -> TickKernels.ofDay(type, Types.int64(), field))
                    .toList();
            return Kernel.building(struct, work -> {
                        List<ArrayData> children = kernels.stream()
                                .map(kernel -> kernel.convert(work.input(0), Bitmap.ALL_SET, 0, work.scope()))
                                .toList();
                        return ArrayData.of(struct, work.length(), work.validity(), List.of(), children);
                    })
                    .after(TickKernels.toClock(type));
        });
    }

    private static Kernel onClock(DataType type, LongUnaryOperator field) {
        return TickKernels.ofDay(type, Types.int64(), field).after(TickKernels.toClock(type));
    }

    private static long leapDays(long days) {
        return Civil.leapDays(Civil.year(days));
    }

    private static Kernel dayOfWeek(DataType type, Options options) {
        Cycle days = weekdays(TickKernels.perDay(type), weekStart(options), options.flag("count_from_zero") ? 0 : 1);
        return TickKernels.ofConstant(type, Types.int64(), days).after(TickKernels.toClock(type));
    }

    private static Cycle weekdays(long perDay, int firstDay, int firstNumber) {
        return new Cycle(perDay, 7, Civil.dayOfWeek(0, firstDay), firstNumber);
    }

    private record WeekNumber(Weeks weeks, boolean fromZero) implements LongUnaryOperator {
        @Override
        public long applyAsLong(long days) {
            return fromZero ? weeks.numberFromZero(days) : weeks.number(days);
        }
    }

    private record Subsecond(long perSecond) implements Division.Twin {
        @Override
        public Division division() {
            return new Division(Division.Result.FRACTION, perSecond, 0, 1, 0);
        }

        @Override
        public long applyAsLong(long ticks) {
            return Double.doubleToRawLongBits((double) Civil.floorMod(ticks, perSecond) / (double) perSecond);
        }
    }
}
