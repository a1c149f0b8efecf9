package dev.sagitta.compute;

/// The direction in which values are sorted. It does not move NaN and nulls.
public enum SortOrder {
    ASCENDING,
    DESCENDING
}
