package dev.sagitta.compute;

/// What [Compute#assumeTimezone] does with a time that a change of the clocks repeats or skips.
public enum ClockChange {
    /// Fails, and names the row.
    RAISE,
    /// The first of a repeated time, or the last instant before a skipped one.
    EARLIEST,
    /// The second of a repeated time, or the first instant after a skipped one.
    LATEST
}
