package dev.sagitta.compute.internal.time;

import dev.sagitta.core.internal.values.Civil;

/// One way to cut years into weeks.
///
/// @param firstDay the ISO number of the day that begins a week
/// @param deciding how many days after its start comes the one that decides a week's year
public record Weeks(int firstDay, int deciding) {
    public static final int MONDAY = 1;
    public static final int SUNDAY = 7;
    /// The day in the middle, so that a week belongs to the year that has most of it.
    public static final int MIDDLE = 3;

    public static final Weeks ISO = new Weeks(MONDAY, MIDDLE);
    public static final Weeks US = new Weeks(SUNDAY, MIDDLE);

    public long year(long days) {
        return Civil.year(decidingDay(days));
    }

    /// From 1, within the week's own [#year].
    public long number(long days) {
        return Civil.floorDiv(Civil.dayOfYear(decidingDay(days)) + 6, 7);
    }

    /// Within the day's calendar year, where 0 is a week that belongs to the year before.
    public long numberFromZero(long days) {
        return Civil.floorDiv(decidingDay(days) - Civil.days(Civil.year(days), 1, 1), 7) + 1;
    }

    private long decidingDay(long days) {
        return days - Civil.dayOfWeek(days, firstDay) + deciding;
    }
}
