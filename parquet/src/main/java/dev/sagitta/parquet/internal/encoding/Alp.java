package dev.sagitta.parquet.internal.encoding;

import dev.sagitta.core.InvalidDataException;
import dev.sagitta.core.internal.data.Bitmap;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Scope;

/// Floats as integers times powers of ten, in vectors that each list the values that this would change.
public final class Alp {
    // Literals, as a value comes back to the bit only if every reader rounds these alike.
    private static final double[] POWERS = {
        1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18
    };
    private static final double[] INVERSES = {
        1e0, 1e-1, 1e-2, 1e-3, 1e-4, 1e-5, 1e-6, 1e-7, 1e-8, 1e-9, 1e-10, 1e-11, 1e-12, 1e-13, 1e-14, 1e-15, 1e-16,
        1e-17, 1e-18
    };
    private static final float[] FLOAT_INVERSES = {
        1e0f, 1e-1f, 1e-2f, 1e-3f, 1e-4f, 1e-5f, 1e-6f, 1e-7f, 1e-8f, 1e-9f, 1e-10f
    };
    private static final int LEAST_LOG_SIZE = 3;
    private static final int MOST_LOG_SIZE = 15;

    private Alp() {}

    /// Gives the plain encoding of floats of 4 or 8 bytes.
    public static Buffer decode(Input in, int count, int bytes, Scope scope) {
        if (in.number(2) != 0) {
            throw new InvalidDataException("its kind of the encoding ALP is not supported");
        }
        long logSize = in.number(1);
        if (logSize < LEAST_LOG_SIZE || logSize > MOST_LOG_SIZE || in.number(Integer.BYTES) != count) {
            throw new InvalidDataException("the header of its ALP values is damaged");
        }
        int size = 1 << logSize;
        // The vectors follow one another, so their offsets are not needed.
        in.take((long) Math.ceilDiv(count, size) * Integer.BYTES);
        Buffer out = scope.allocate(count, bytes);
        for (long first = 0; first < count; first += size) {
            int length = (int) Math.min(size, count - first);
            vector(in, length, bytes, out.slice(first * bytes, (long) length * bytes));
        }
        return out;
    }

    private static void vector(Input in, int length, int bytes, Buffer out) {
        int exponent = (int) in.number(1);
        int factor = (int) in.number(1);
        long exceptions = in.number(Short.BYTES);
        long least = in.take(bytes).getSigned(0, bytes);
        int width = (int) in.number(1);
        if (exponent >= (bytes == Float.BYTES ? FLOAT_INVERSES.length : INVERSES.length)
                || factor > exponent
                || width > bytes * Byte.SIZE) {
            throw new InvalidDataException("a vector of its ALP values is damaged");
        }
        Bitmap packed = new Bitmap(in.take(Math.ceilDiv(length * width, Byte.SIZE)), 0);
        for (int row = 0; row < length; row++) {
            long digits = least + (width == 0 ? 0 : packed.word((long) row * width) & Bitmap.lowBits(width));
            out.set(
                    row,
                    bytes,
                    bytes == Float.BYTES
                            ? Float.floatToRawIntBits(
                                    (float) (int) digits * (float) POWERS[factor] * FLOAT_INVERSES[exponent])
                            : Double.doubleToRawLongBits((double) digits * POWERS[factor] * INVERSES[exponent]));
        }
        Input rows = new Input(in.take(exceptions * Short.BYTES));
        for (long exception = 0; exception < exceptions; exception++) {
            in.take(bytes).copyTo(0, out, rows.number(Short.BYTES) * bytes, bytes);
        }
    }
}
