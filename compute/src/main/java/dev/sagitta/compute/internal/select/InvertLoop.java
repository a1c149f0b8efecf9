package dev.sagitta.compute.internal.select;

import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.loop.Lane;
import dev.sagitta.core.internal.memory.Buffer;

/// Writes each valid row's value, or its position, where its index points.
interface InvertLoop {
    /// `width` is that of what is written.
    record Spec(Lane indices, int width, boolean positions) {}

    /// Returns the first valid row whose index is not below `bound`, or [TakeLoop#DONE].
    ///
    /// @param values those of all rows, of which these start at `firstPosition`
    /// @param named gets a bit for each place that a value is written to
    long run(ArrayData indices, long firstPosition, Buffer values, long bound, Buffer out, Buffer named);
}
