package dev.sagitta.compute;

/// Which rows are counted.
public enum CountMode {
    ONLY_VALID,
    ONLY_NULL,
    ALL
}
