package dev.sagitta.compute.internal.select;

import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Bitmap;
import dev.sagitta.core.internal.loop.Lane;
import dev.sagitta.core.internal.memory.Buffer;

/// Follows the indices from `from` up to `to`, and writes zeros for null ones. Each method returns the first valid row
/// whose index is not below `bound`, or [#DONE].
interface TakeLoop {
    long DONE = -1;

    record Spec(Lane indices, int width, boolean vectors) {}

    /// `inRange` says that no index needs a check, not even one under a null.
    long values(Buffer values, long bound, boolean inRange, ArrayData indices, long from, long to, Buffer out);

    /// `from` is a multiple of 64.
    long bits(Bitmap bits, long bound, ArrayData indices, long from, long to, Buffer out);
}
