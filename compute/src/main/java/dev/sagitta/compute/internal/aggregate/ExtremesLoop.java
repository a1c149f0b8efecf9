package dev.sagitta.compute.internal.aggregate;

import dev.sagitta.core.internal.data.Bitmap;
import dev.sagitta.core.internal.memory.Buffer;

/// Finds the range of the keys of the values that are valid and not NaN.
interface ExtremesLoop {
    KeyRange run(Buffer values, Bitmap valid, long from, long to);

    /// Widens the range in each row's record of an [Extremes] to take in that row.
    void widen(Buffer values, long from, int count, long[] records, Buffer state);
}
