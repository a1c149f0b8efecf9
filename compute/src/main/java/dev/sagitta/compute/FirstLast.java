package dev.sagitta.compute;

import dev.sagitta.array.Scalar;

/// The first and the last value of a column. Both are null if it has no values.
public record FirstLast(Scalar first, Scalar last) {}
