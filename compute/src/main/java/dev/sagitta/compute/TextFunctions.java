package dev.sagitta.compute;

/// The part of [Compute] for strings.
abstract class TextFunctions extends TimeFunctions {}
