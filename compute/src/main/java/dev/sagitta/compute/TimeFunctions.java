package dev.sagitta.compute;

/// The part of [Compute] for dates and times.
abstract class TimeFunctions extends CastFunctions {}
