package dev.sagitta.compute.internal.choose;

import dev.sagitta.core.internal.data.Bitmap;
import dev.sagitta.core.internal.loop.Lane;
import dev.sagitta.core.internal.memory.Buffer;

/// Takes each value of up to 64 bits from one of two buffers, either of which may be `out`.
interface BlendLoop {
    /// The constants of the loop. The buffer of a constant holds one value.
    record Spec(Lane lane, boolean setConstant, boolean clearConstant) {}

    void run(Bitmap mask, Buffer ifSet, Buffer ifClear, Buffer out, long from, long to);
}
