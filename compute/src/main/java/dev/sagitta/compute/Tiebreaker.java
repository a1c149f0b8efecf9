package dev.sagitta.compute;

/// The ranks of equal values, shown here for `[7, 7, 9]`.
public enum Tiebreaker {
    /// `[1, 1, 3]`.
    MIN,
    /// `[2, 2, 3]`.
    MAX,
    /// `[1, 2, 3]`, in the order of their rows.
    FIRST,
    /// `[1, 1, 2]`.
    DENSE
}
