package dev.sagitta.compute;

/// What a quantile is when it falls between two values.
public enum Interpolation {
    /// The point on the line between them, as a double.
    LINEAR,
    LOWER,
    HIGHER,
    /// The nearer one; halfway, the one at an even place.
    NEAREST,
    /// Their average, as a double.
    MIDPOINT
}
