package dev.sagitta.compute.internal.select;

import dev.sagitta.core.internal.data.Bitmap;
import dev.sagitta.core.internal.memory.Buffer;

/// Copies the values of one width whose bits are set.
interface FilterLoop {
    /// `out` has room for exactly the values that are kept from `from` up to `to`.
    void run(Buffer values, Bitmap keep, long from, long to, Buffer out);
}
