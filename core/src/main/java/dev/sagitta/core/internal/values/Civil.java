package dev.sagitta.core.internal.values;

/// The proleptic Gregorian calendar without branches or objects, for every day that a count of seconds can reach.
///
/// Days count from 1970-01-01. The arithmetic is Neri and Schneider's, in years that start in March so that the leap
/// day comes last.
public final class Civil {
    public static final int SECONDS_PER_DAY = 86_400;
    /// The days in 400 years, after which dates and weekdays repeat.
    public static final long DAYS_PER_ERA = 146_097;

    // Enough eras to make every day's number positive, so that divisions need no care for signs.
    private static final long ERAS = 1L << 30;
    private static final long YEAR_SHIFT = 400 * ERAS;
    private static final long DAY_SHIFT = DAYS_PER_ERA * ERAS + 719_468;
    private static final int DAY_BITS = 9;
    private static final long DAY_MASK = (1 << DAY_BITS) - 1;
    private static final int DAYS_BEFORE_JANUARY = 306;
    // Two bits for each month: its days less 28.
    private static final int MONTH_LENGTHS = 0b11_10_11_10_11_11_10_11_10_11_00_11_00;

    private Civil() {}

    /// As [Math#floorDiv] for a positive divisor, without its branch.
    public static long floorDiv(long value, long divisor) {
        long sign = value >> (Long.SIZE - 1);
        return (((value ^ sign) & Long.MAX_VALUE) / divisor) ^ sign;
    }

    public static long floorMod(long value, long divisor) {
        return value - floorDiv(value, divisor) * divisor;
    }

    public static long year(long days) {
        long date = fromMarch(days);
        return (date >> DAY_BITS) + inNextYear(date);
    }

    /// From 1 to 12.
    public static long month(long days) {
        long date = fromMarch(days);
        return (monthAndDay(date) >> 16) - 12 * inNextYear(date);
    }

    /// From 1 to 31.
    public static long day(long days) {
        return (((monthAndDay(fromMarch(days)) & 0xFFFF) * 31_345) >> 26) + 1;
    }

    /// The months since January of the year 0.
    public static long months(long days) {
        long date = fromMarch(days);
        return 12 * (date >> DAY_BITS) + (monthAndDay(date) >> 16) - 1;
    }

    /// From 1 to 366.
    public static long dayOfYear(long days) {
        return days - days(year(days), 1, 1) + 1;
    }

    /// From 0 to 6, in weeks that begin on the ISO day `first`: 1 for Monday, 7 for Sunday.
    public static long dayOfWeek(long days, int first) {
        return floorMod(days + 4 - first, 7);
    }

    /// 1 for a leap year, or else 0.
    public static long leapDays(long year) {
        long inCentury = -floorMod(year, 25) >> (Long.SIZE - 1);
        return ((year & (15 + (inCentury & -12))) - 1) >>> (Long.SIZE - 1);
    }

    public static long days(long year, long month, long day) {
        long early = (month - 3) >>> (Long.SIZE - 1);
        long years = (year + YEAR_SHIFT - early) & Long.MAX_VALUE;
        long centuries = years / 100;
        long beforeYear = ((1461 * years) >> 2) - centuries + (centuries >> 2);
        return beforeYear + ((979 * (month + 12 * early) - 2919) >> 5) + day - 1 - DAY_SHIFT;
    }

    public static boolean exists(long year, long month, long day) {
        if (month < 1 || month > 12 || day < 1) {
            return false;
        }
        return day <= 28 + ((MONTH_LENGTHS >> (2 * month)) & 3) || (month == 2 && day <= 28 + leapDays(year));
    }

    /// The year that began in the last March, above the days since then.
    private static long fromMarch(long days) {
        long quarters = (4 * (days + DAY_SHIFT) + 3) & Long.MAX_VALUE;
        long century = quarters / DAYS_PER_ERA;
        long years = ((quarters - century * DAYS_PER_ERA) | 3) * 2_939_745;
        long day = ((years & 0xFFFF_FFFFL) * 1_531_969_483) >>> 54;
        return ((100 * century + (years >>> 32) - YEAR_SHIFT) << DAY_BITS) | day;
    }

    private static long inNextYear(long date) {
        return (DAYS_BEFORE_JANUARY - 1 - (date & DAY_MASK)) >>> (Long.SIZE - 1);
    }

    /// The month from 3 to 14 above 16 bits that hold the day in steps of 2141.
    private static long monthAndDay(long date) {
        return 2141 * (date & DAY_MASK) + 197_913;
    }
}
