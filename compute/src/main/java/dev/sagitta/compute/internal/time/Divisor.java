package dev.sagitta.compute.internal.time;

import java.math.BigInteger;

/// Divides by multiplying, for a positive divisor that the JIT does not know.
public record Divisor(long value, long reciprocal, int shift) {

    public static Divisor of(long value) {
        int shift = Long.SIZE - Long.numberOfLeadingZeros(value - 1);
        BigInteger divisor = BigInteger.valueOf(value);
        BigInteger below = BigInteger.ONE.shiftLeft(Long.SIZE - 1 + shift).subtract(BigInteger.ONE);
        return new Divisor(value, below.divide(divisor).longValue() + 1, shift);
    }

    public long floorDiv(long dividend) {
        long sign = dividend >> (Long.SIZE - 1);
        return (Math.unsignedMultiplyHigh((dividend ^ sign) << 1, reciprocal) >>> shift) ^ sign;
    }

    public long floorMod(long dividend) {
        return dividend - floorDiv(dividend) * value;
    }
}
