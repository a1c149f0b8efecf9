package dev.sagitta.core;

/// How much of an array to check. Each level includes those before it.
public enum Validation {
    /// Sizes, counts and types, in time that does not depend on the number of rows.
    CHEAP,
    /// Every offset, index, view, run end, null count and UTF-8 sequence: all that reading safely depends on.
    FULL,
    /// Value ranges too: decimals within their precision, times within a day, dates on whole days, and no null in
    /// a column that is declared to have none.
    STRICT
}
