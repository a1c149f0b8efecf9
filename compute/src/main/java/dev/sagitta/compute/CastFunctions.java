package dev.sagitta.compute;

/// The part of [Compute] for casts.
abstract class CastFunctions extends ArrayFunctions {}
