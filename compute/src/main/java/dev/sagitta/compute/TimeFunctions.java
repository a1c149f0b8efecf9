package dev.sagitta.compute;

import dev.sagitta.array.Array;
import dev.sagitta.array.BooleanArray;
import dev.sagitta.array.Datum;
import dev.sagitta.array.Int64Array;
import dev.sagitta.array.IntervalArray;
import dev.sagitta.array.StringArray;
import dev.sagitta.array.TemporalArray;
import dev.sagitta.array.TimestampArray;
import dev.sagitta.compute.internal.Calls;
import dev.sagitta.type.TimeUnit;
import java.time.ZoneId;

/// The part of [Compute] that rounds, subtracts, writes and reads dates and times.
abstract class TimeFunctions extends TimeFieldFunctions {
    /// Rounds down to a multiple of a unit. Options: `week_starts_monday`, `calendar_based_origin`.
    public static Array floorTemporal(Array values, long multiple, CalendarUnit unit, Option... options) {
        return Calls.typed("floor_temporal", options, values, multiple, unit);
    }

    /// Rounds down to a multiple of a unit. Options: `week_starts_monday`, `calendar_based_origin`.
    public static <D extends Datum> D floorTemporal(D values, long multiple, CalendarUnit unit, Option... options) {
        return Calls.typed("floor_temporal", options, values, multiple, unit);
    }

    /// Rounds down to a multiple of a unit. Options: `week_starts_monday`, `calendar_based_origin`.
    public static <A extends TemporalArray<?, ?>> A floorTemporal(
            A values, long multiple, CalendarUnit unit, Option... options) {
        return Calls.typed("floor_temporal", options, values, multiple, unit);
    }

    /// Rounds up to a multiple of a unit. Options: those of [#floorTemporal], and `ceil_is_strictly_greater`.
    public static Array ceilTemporal(Array values, long multiple, CalendarUnit unit, Option... options) {
        return Calls.typed("ceil_temporal", options, values, multiple, unit);
    }

    /// Rounds up to a multiple of a unit. Options: those of [#floorTemporal], and `ceil_is_strictly_greater`.
    public static <D extends Datum> D ceilTemporal(D values, long multiple, CalendarUnit unit, Option... options) {
        return Calls.typed("ceil_temporal", options, values, multiple, unit);
    }

    /// Rounds up to a multiple of a unit. Options: those of [#floorTemporal], and `ceil_is_strictly_greater`.
    public static <A extends TemporalArray<?, ?>> A ceilTemporal(
            A values, long multiple, CalendarUnit unit, Option... options) {
        return Calls.typed("ceil_temporal", options, values, multiple, unit);
    }

    /// Rounds to the nearest multiple of a unit, and up from halfway. Options: those of [#floorTemporal].
    public static Array roundTemporal(Array values, long multiple, CalendarUnit unit, Option... options) {
        return Calls.typed("round_temporal", options, values, multiple, unit);
    }

    /// Rounds to the nearest multiple of a unit, and up from halfway. Options: those of [#floorTemporal].
    public static <D extends Datum> D roundTemporal(D values, long multiple, CalendarUnit unit, Option... options) {
        return Calls.typed("round_temporal", options, values, multiple, unit);
    }

    /// Rounds to the nearest multiple of a unit, and up from halfway. Options: those of [#floorTemporal].
    public static <A extends TemporalArray<?, ?>> A roundTemporal(
            A values, long multiple, CalendarUnit unit, Option... options) {
        return Calls.typed("round_temporal", options, values, multiple, unit);
    }

    /// How many times a new year begins from `start` to `end`.
    public static Int64Array yearsBetween(Array start, Object end) {
        return Calls.typed("years_between", start, end);
    }

    /// How many times a new year begins from `start` to `end`.
    public static <D extends Datum> D yearsBetween(D start, Object end) {
        return Calls.typed("years_between", start, end);
    }

    /// How many times a new quarter begins from `start` to `end`.
    public static Int64Array quartersBetween(Array start, Object end) {
        return Calls.typed("quarters_between", start, end);
    }

    /// How many times a new quarter begins from `start` to `end`.
    public static <D extends Datum> D quartersBetween(D start, Object end) {
        return Calls.typed("quarters_between", start, end);
    }

    /// How many times a new week begins from `start` to `end`. Option: `week_start`.
    public static Int64Array weeksBetween(Array start, Object end, Option... options) {
        return Calls.typed("weeks_between", options, start, end);
    }

    /// How many times a new week begins from `start` to `end`. Option: `week_start`.
    public static <D extends Datum> D weeksBetween(D start, Object end, Option... options) {
        return Calls.typed("weeks_between", options, start, end);
    }

    /// How many times a new day begins from `start` to `end`.
    public static Int64Array daysBetween(Array start, Object end) {
        return Calls.typed("days_between", start, end);
    }

    /// How many times a new day begins from `start` to `end`.
    public static <D extends Datum> D daysBetween(D start, Object end) {
        return Calls.typed("days_between", start, end);
    }

    /// How many times a new hour begins from `start` to `end`.
    public static Int64Array hoursBetween(Array start, Object end) {
        return Calls.typed("hours_between", start, end);
    }

    /// How many times a new hour begins from `start` to `end`.
    public static <D extends Datum> D hoursBetween(D start, Object end) {
        return Calls.typed("hours_between", start, end);
    }

    /// How many times a new minute begins from `start` to `end`.
    public static Int64Array minutesBetween(Array start, Object end) {
        return Calls.typed("minutes_between", start, end);
    }

    /// How many times a new minute begins from `start` to `end`.
    public static <D extends Datum> D minutesBetween(D start, Object end) {
        return Calls.typed("minutes_between", start, end);
    }

    /// How many times a new second begins from `start` to `end`.
    public static Int64Array secondsBetween(Array start, Object end) {
        return Calls.typed("seconds_between", start, end);
    }

    /// How many times a new second begins from `start` to `end`.
    public static <D extends Datum> D secondsBetween(D start, Object end) {
        return Calls.typed("seconds_between", start, end);
    }

    /// How many times a new millisecond begins from `start` to `end`.
    public static Int64Array millisecondsBetween(Array start, Object end) {
        return Calls.typed("milliseconds_between", start, end);
    }

    /// How many times a new millisecond begins from `start` to `end`.
    public static <D extends Datum> D millisecondsBetween(D start, Object end) {
        return Calls.typed("milliseconds_between", start, end);
    }

    /// How many times a new microsecond begins from `start` to `end`.
    public static Int64Array microsecondsBetween(Array start, Object end) {
        return Calls.typed("microseconds_between", start, end);
    }

    /// How many times a new microsecond begins from `start` to `end`.
    public static <D extends Datum> D microsecondsBetween(D start, Object end) {
        return Calls.typed("microseconds_between", start, end);
    }

    /// How many times a new nanosecond begins from `start` to `end`.
    public static Int64Array nanosecondsBetween(Array start, Object end) {
        return Calls.typed("nanoseconds_between", start, end);
    }

    /// How many times a new nanosecond begins from `start` to `end`.
    public static <D extends Datum> D nanosecondsBetween(D start, Object end) {
        return Calls.typed("nanoseconds_between", start, end);
    }

    /// How many times a new month begins from `start` to `end`.
    public static IntervalArray monthIntervalBetween(Array start, Object end) {
        return Calls.typed("month_interval_between", start, end);
    }

    /// How many times a new month begins from `start` to `end`.
    public static <D extends Datum> D monthIntervalBetween(D start, Object end) {
        return Calls.typed("month_interval_between", start, end);
    }

    /// The differences in days, and in milliseconds of the day.
    public static IntervalArray dayTimeIntervalBetween(Array start, Object end) {
        return Calls.typed("day_time_interval_between", start, end);
    }

    /// The differences in days, and in milliseconds of the day.
    public static <D extends Datum> D dayTimeIntervalBetween(D start, Object end) {
        return Calls.typed("day_time_interval_between", start, end);
    }

    /// The differences in months, in days of the month and in nanoseconds of the day.
    public static IntervalArray monthDayNanoIntervalBetween(Array start, Object end) {
        return Calls.typed("month_day_nano_interval_between", start, end);
    }

    /// The differences in months, in days of the month and in nanoseconds of the day.
    public static <D extends Datum> D monthDayNanoIntervalBetween(D start, Object end) {
        return Calls.typed("month_day_nano_interval_between", start, end);
    }

    /// Writes text in a format such as `%Y-%m-%d`, on the clock of the zone. Option: `locale`.
    public static StringArray strftime(Array values, String format, Option... options) {
        return Calls.typed("strftime", options, values, format);
    }

    /// Writes text in a format such as `%Y-%m-%d`, on the clock of the zone. Option: `locale`.
    public static <D extends Datum> D strftime(D values, String format, Option... options) {
        return Calls.typed("strftime", options, values, format);
    }

    /// Reads text in a format such as `%d/%m/%Y`. Option: `error_is_null`.
    public static TimestampArray strptime(Array strings, String format, TimeUnit unit, Option... options) {
        return Calls.typed("strptime", options, strings, format, unit);
    }

    /// Reads text in a format such as `%d/%m/%Y`. Option: `error_is_null`.
    public static <D extends Datum> D strptime(D strings, String format, TimeUnit unit, Option... options) {
        return Calls.typed("strptime", options, strings, format, unit);
    }

    /// The instants at which a zone's clock shows these times. Options: `ambiguous`, `nonexistent`, as [ClockChange].
    public static TimestampArray assumeTimezone(Array values, ZoneId zone, Option... options) {
        return Calls.typed("assume_timezone", options, values, zone);
    }

    /// The instants at which a zone's clock shows these times. Options: `ambiguous`, `nonexistent`, as [ClockChange].
    public static <D extends Datum> D assumeTimezone(D values, ZoneId zone, Option... options) {
        return Calls.typed("assume_timezone", options, values, zone);
    }

    /// What the clock of the zone shows, without the zone.
    public static TimestampArray localTimestamp(Array values) {
        return Calls.typed("local_timestamp", values);
    }

    /// What the clock of the zone shows, without the zone.
    public static <D extends Datum> D localTimestamp(D values) {
        return Calls.typed("local_timestamp", values);
    }

    /// Whether the zone is on daylight saving time.
    public static BooleanArray isDst(Array values) {
        return Calls.typed("is_dst", values);
    }

    /// Whether the zone is on daylight saving time.
    public static <D extends Datum> D isDst(D values) {
        return Calls.typed("is_dst", values);
    }
}
