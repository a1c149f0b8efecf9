package dev.sagitta.compute.internal.aggregate;

import dev.sagitta.core.internal.data.Bitmap;
import dev.sagitta.core.internal.loop.Shape;
import dev.sagitta.core.internal.memory.Buffer;
import java.lang.invoke.MethodHandles;

/// Sums the first powers of how far the valid doubles lie from a pivot.
interface PowerSums {
    /// Each power has this many interleaved sums, whatever the width of the machine's vectors.
    int LANES = SumLoop.FLOAT_LANES;

    /// The constant is whether the third and fourth powers are needed.
    Shape<Boolean, PowerSums> SCALAR = new Shape<>(MethodHandles.lookup(), "ScalarPowerSums", PowerSums.class);

    Shape<Boolean, PowerSums> VECTOR = new Shape<>(MethodHandles.lookup(), "VectorPowerSums", PowerSums.class);

    /// `sums` has the lanes of the first power, then those of the second, and so on. Rows start at a multiple of 64.
    void add(Buffer values, Bitmap valid, long from, long to, double pivot, double[] sums);
}
