package dev.sagitta.compute.internal.aggregate;

import dev.sagitta.core.internal.data.Bitmap;
import dev.sagitta.core.internal.memory.Buffer;

/// Finds the range of the keys of the values that are valid and not NaN.
interface ExtremesLoop {
    KeyRange run(Buffer values, Bitmap valid, long from, long to);
}
