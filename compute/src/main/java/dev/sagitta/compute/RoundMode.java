package dev.sagitta.compute;

/// Which way a number is rounded. Unlike in [java.math.RoundingMode], down and up mean toward less and greater.
public enum RoundMode {
    DOWN,
    UP,
    TOWARDS_ZERO,
    TOWARDS_INFINITY,
    /// To the nearer; a half goes down. The modes below also go to the nearer, and say where a half goes.
    HALF_DOWN,
    HALF_UP,
    HALF_TOWARDS_ZERO,
    HALF_TOWARDS_INFINITY,
    HALF_TO_EVEN,
    HALF_TO_ODD
}
