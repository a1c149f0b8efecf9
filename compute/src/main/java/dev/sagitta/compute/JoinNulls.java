package dev.sagitta.compute;

/// What [Compute#joinElementWise] does with a null among the values of a row.
public enum JoinNulls {
    /// The row is null.
    EMIT_NULL,
    /// The value is left out, and so is its separator.
    SKIP,
    /// The option `null_replacement` stands in for it.
    REPLACE
}
