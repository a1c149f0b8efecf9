package dev.sagitta.compute;

/// What [Compute#floorTemporal] and its kin round to.
public enum CalendarUnit {
    NANOSECOND,
    MICROSECOND,
    MILLISECOND,
    SECOND,
    MINUTE,
    HOUR,
    DAY,
    WEEK,
    MONTH,
    QUARTER,
    YEAR
}
