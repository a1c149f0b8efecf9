package dev.sagitta.compute;

import dev.sagitta.array.Array;
import dev.sagitta.array.BooleanArray;
import dev.sagitta.array.Datum;
import dev.sagitta.array.Float64Array;
import dev.sagitta.array.Int64Array;
import dev.sagitta.array.StructArray;
import dev.sagitta.compute.internal.Calls;

/// The part of [Compute] that reads the fields of dates and times.
abstract class TimeFieldFunctions extends CastFunctions {
    /// The year. As every field, it is read on the clock of the column's zone.
    public static Int64Array year(Array values) {
        return Calls.typed("year", values);
    }

    /// The year. As every field, it is read on the clock of the column's zone.
    public static <D extends Datum> D year(D values) {
        return Calls.typed("year", values);
    }

    /// The quarter of the year, from 1.
    public static Int64Array quarter(Array values) {
        return Calls.typed("quarter", values);
    }

    /// The quarter of the year, from 1.
    public static <D extends Datum> D quarter(D values) {
        return Calls.typed("quarter", values);
    }

    /// The month, from 1.
    public static Int64Array month(Array values) {
        return Calls.typed("month", values);
    }

    /// The month, from 1.
    public static <D extends Datum> D month(D values) {
        return Calls.typed("month", values);
    }

    /// The day of the month, from 1.
    public static Int64Array day(Array values) {
        return Calls.typed("day", values);
    }

    /// The day of the month, from 1.
    public static <D extends Datum> D day(D values) {
        return Calls.typed("day", values);
    }

    /// The day of the year, from 1.
    public static Int64Array dayOfYear(Array values) {
        return Calls.typed("day_of_year", values);
    }

    /// The day of the year, from 1.
    public static <D extends Datum> D dayOfYear(D values) {
        return Calls.typed("day_of_year", values);
    }

    /// The day of the week, from 0 for Monday. Options: `count_from_zero`, `week_start`.
    public static Int64Array dayOfWeek(Array values, Option... options) {
        return Calls.typed("day_of_week", options, values);
    }

    /// The day of the week, from 0 for Monday. Options: `count_from_zero`, `week_start`.
    public static <D extends Datum> D dayOfWeek(D values, Option... options) {
        return Calls.typed("day_of_week", options, values);
    }

    /// Whether the year has 366 days.
    public static BooleanArray isLeapYear(Array values) {
        return Calls.typed("is_leap_year", values);
    }

    /// Whether the year has 366 days.
    public static <D extends Datum> D isLeapYear(D values) {
        return Calls.typed("is_leap_year", values);
    }

    /// The fields `year`, `month` and `day`.
    public static StructArray yearMonthDay(Array values) {
        return Calls.typed("year_month_day", values);
    }

    /// The fields `year`, `month` and `day`.
    public static <D extends Datum> D yearMonthDay(D values) {
        return Calls.typed("year_month_day", values);
    }

    /// The year that has most of the week, which begins on Monday.
    public static Int64Array isoYear(Array values) {
        return Calls.typed("iso_year", values);
    }

    /// The year that has most of the week, which begins on Monday.
    public static <D extends Datum> D isoYear(D values) {
        return Calls.typed("iso_year", values);
    }

    /// The week of the ISO year, from 1.
    public static Int64Array isoWeek(Array values) {
        return Calls.typed("iso_week", values);
    }

    /// The week of the ISO year, from 1.
    public static <D extends Datum> D isoWeek(D values) {
        return Calls.typed("iso_week", values);
    }

    /// The fields `iso_year`, `iso_week` and `iso_day_of_week`, which is 1 for Monday.
    public static StructArray isoCalendar(Array values) {
        return Calls.typed("iso_calendar", values);
    }

    /// The fields `iso_year`, `iso_week` and `iso_day_of_week`, which is 1 for Monday.
    public static <D extends Datum> D isoCalendar(D values) {
        return Calls.typed("iso_calendar", values);
    }

    /// The year that has most of the week, which begins on Sunday.
    public static Int64Array usYear(Array values) {
        return Calls.typed("us_year", values);
    }

    /// The year that has most of the week, which begins on Sunday.
    public static <D extends Datum> D usYear(D values) {
        return Calls.typed("us_year", values);
    }

    /// The week of the US year, from 1.
    public static Int64Array usWeek(Array values) {
        return Calls.typed("us_week", values);
    }

    /// The week of the US year, from 1.
    public static <D extends Datum> D usWeek(D values) {
        return Calls.typed("us_week", values);
    }

    /// The week of the year. Options: `week_starts_monday`, `count_from_zero`, `first_week_is_fully_in_year`.
    public static Int64Array week(Array values, Option... options) {
        return Calls.typed("week", options, values);
    }

    /// The week of the year. Options: `week_starts_monday`, `count_from_zero`, `first_week_is_fully_in_year`.
    public static <D extends Datum> D week(D values, Option... options) {
        return Calls.typed("week", options, values);
    }

    /// The hour of the day.
    public static Int64Array hour(Array values) {
        return Calls.typed("hour", values);
    }

    /// The hour of the day.
    public static <D extends Datum> D hour(D values) {
        return Calls.typed("hour", values);
    }

    /// The minute of the hour.
    public static Int64Array minute(Array values) {
        return Calls.typed("minute", values);
    }

    /// The minute of the hour.
    public static <D extends Datum> D minute(D values) {
        return Calls.typed("minute", values);
    }

    /// The second of the minute.
    public static Int64Array second(Array values) {
        return Calls.typed("second", values);
    }

    /// The second of the minute.
    public static <D extends Datum> D second(D values) {
        return Calls.typed("second", values);
    }

    /// The milliseconds since the last second.
    public static Int64Array millisecond(Array values) {
        return Calls.typed("millisecond", values);
    }

    /// The milliseconds since the last second.
    public static <D extends Datum> D millisecond(D values) {
        return Calls.typed("millisecond", values);
    }

    /// The microseconds since the last millisecond.
    public static Int64Array microsecond(Array values) {
        return Calls.typed("microsecond", values);
    }

    /// The microseconds since the last millisecond.
    public static <D extends Datum> D microsecond(D values) {
        return Calls.typed("microsecond", values);
    }

    /// The nanoseconds since the last microsecond.
    public static Int64Array nanosecond(Array values) {
        return Calls.typed("nanosecond", values);
    }

    /// The nanoseconds since the last microsecond.
    public static <D extends Datum> D nanosecond(D values) {
        return Calls.typed("nanosecond", values);
    }

    /// The fraction of the second.
    public static Float64Array subsecond(Array values) {
        return Calls.typed("subsecond", values);
    }

    /// The fraction of the second.
    public static <D extends Datum> D subsecond(D values) {
        return Calls.typed("subsecond", values);
    }
}
