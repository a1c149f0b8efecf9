package dev.sagitta.compute;

/// The part of [Compute] for order and distinct values.
abstract class OrderFunctions extends DistinctFunctions {}
