package dev.sagitta.compute.internal.select;

import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.loop.Lane;
import dev.sagitta.core.internal.memory.Buffer;

/// Writes each valid row's position where its index points.
interface InvertLoop {
    /// `width` is that of a position.
    record Spec(Lane indices, int width) {}

    /// Returns the first valid row whose index is not below `bound`, or [TakeLoop#DONE].
    long run(ArrayData indices, long firstPosition, long bound, Buffer out);
}
