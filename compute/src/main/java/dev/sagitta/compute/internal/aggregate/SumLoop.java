package dev.sagitta.compute.internal.aggregate;

import dev.sagitta.compute.internal.run.Strides;
import dev.sagitta.core.internal.data.Bitmap;
import dev.sagitta.core.internal.memory.Buffer;
import java.math.BigInteger;

/// Adds the valid values of one piece.
interface SumLoop {
    /// Floats are added in this many interleaved sums, whatever the width of the machine's vectors.
    int FLOAT_LANES = 8;

    /// The exact sum of the integers at every `stride`th place. Rows start at a multiple of 64.
    BigInteger everyNth(Buffer values, int stride, Bitmap valid, long from, long to);

    /// The exact sum of neighbouring integers.
    default BigInteger integers(Buffer values, Bitmap valid, long from, long to) {
        return everyNth(values, 1, valid, from, to);
    }

    /// Adds each float to the one of `sums` that its row picks. Rows start at a multiple of 64.
    void addFloats(Buffer values, Bitmap valid, long from, long to, double[] sums);

    default double floats(Buffer values, Bitmap valid, long length) {
        double[] sums = new double[FLOAT_LANES];
        Strides.forEach(this, length, (from, to) -> addFloats(values, valid, from, to, sums));
        return ((sums[0] + sums[1]) + (sums[2] + sums[3])) + ((sums[4] + sums[5]) + (sums[6] + sums[7]));
    }

    /// The exact sum of a piece, from its sum modulo 2^64 and the sum of its values' upper halves.
    static BigInteger exact(long wrapped, long upperHalves) {
        long lowerHalves = wrapped - (upperHalves << Integer.SIZE);
        return BigInteger.valueOf(upperHalves).shiftLeft(Integer.SIZE).add(BigInteger.valueOf(lowerHalves));
    }
}
