package dev.sagitta.core.internal.data;

import dev.sagitta.core.internal.memory.Buffer;
import java.math.BigInteger;
import java.util.Arrays;

/// Little-endian two's complement integers of 4, 8, 16 or 32 bytes: the unscaled values of decimals.
public final class WideIntegers {
    private WideIntegers() {}

    public static BigInteger read(Buffer values, long index, int width) {
        if (width <= Long.BYTES) {
            return BigInteger.valueOf(values.getSigned(index, width));
        }
        if (fitsLong(values, index, width)) {
            return BigInteger.valueOf(values.getLong(index * (width / Long.BYTES)));
        }
        return new BigInteger(reversed(values.slice(index * width, width).toBytes()));
    }

    /// Whether a value of 16 or 32 bytes is all in its lowest word.
    public static boolean fitsLong(Buffer values, long index, int width) {
        long first = index * (width / Long.BYTES);
        long sign = values.getLong(first) >> (Long.SIZE - 1);
        boolean fits = true;
        for (int word = 1; word < width / Long.BYTES; word++) {
            fits &= values.getLong(first + word) == sign;
        }
        return fits;
    }

    /// The bytes of a value that fits in `width`.
    public static byte[] toBytes(BigInteger value, int width) {
        byte[] significant = reversed(value.toByteArray());
        byte[] bytes = Arrays.copyOf(significant, width);
        Arrays.fill(bytes, significant.length, width, (byte) (value.signum() < 0 ? -1 : 0));
        return bytes;
    }

    /// A 64-bit pattern read as unsigned.
    public static BigInteger unsigned(long bits) {
        BigInteger low = BigInteger.valueOf(bits & Long.MAX_VALUE);
        return bits < 0 ? low.setBit(Long.SIZE - 1) : low;
    }

    private static byte[] reversed(byte[] bytes) {
        byte[] reversed = new byte[bytes.length];
        for (int i = 0; i < bytes.length; i++) {
            reversed[i] = bytes[bytes.length - 1 - i];
        }
        return reversed;
    }
}
