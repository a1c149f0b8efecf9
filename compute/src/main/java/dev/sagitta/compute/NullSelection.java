package dev.sagitta.compute;

/// What `filter` does with a row whose mask is null.
public enum NullSelection {
    DROP,
    EMIT_NULL
}
