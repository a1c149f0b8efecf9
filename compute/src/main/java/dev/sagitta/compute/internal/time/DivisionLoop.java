package dev.sagitta.compute.internal.time;

import dev.sagitta.core.internal.memory.Buffer;

/// Applies a [Division] to counts.
interface DivisionLoop {
    /// The constants of the loop.
    ///
    /// @param width of the counts, and of a multiple; other results have 64 bits
    record Spec(Division.Result result, int width) {}

    /// Computes the rows from `from`, and returns the first one that it leaves to its twin.
    long run(Division division, Buffer values, Buffer out, long from, long to);
}
