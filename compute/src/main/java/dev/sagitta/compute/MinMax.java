package dev.sagitta.compute;

import dev.sagitta.array.Scalar;

/// The least and the greatest value of a column. Both are null if it has no values.
public record MinMax(Scalar min, Scalar max) {}
