package dev.sagitta.compute.internal.cumulative;

import dev.sagitta.core.internal.data.Bitmap;
import dev.sagitta.core.internal.loop.Lane;
import dev.sagitta.core.internal.memory.Buffer;

/// Carries a result from row to row.
interface RunningLoop {
    record Spec(Cumulative operation, Lane lane, boolean nulls) {}

    /// Writes the result after each row, skipping nulls. Returns the first row that overflows, or -1.
    ///
    /// @param state the result so far as the first value, and for a mean the count as the second
    long run(Buffer values, Bitmap valid, long length, Buffer state, Buffer out);
}
