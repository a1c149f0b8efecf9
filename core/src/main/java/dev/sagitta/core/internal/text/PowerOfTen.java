package dev.sagitta.core.internal.text;

import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/// The leading 128 bits of a power of ten, rounded up, for going between binary and decimal fractions.
public record PowerOfTen(long high, long low) {
    /// The furthest from zero that an exponent may be.
    public static final int MAX_EXPONENT = 350;

    // Filled as they are needed: most data needs a few. Racing threads store equal values.
    private static final @Nullable PowerOfTen[] KNOWN = new PowerOfTen[2 * MAX_EXPONENT + 1];

    public static PowerOfTen of(int exponent) {
        PowerOfTen known = KNOWN[exponent + MAX_EXPONENT];
        return known != null ? known : compute(exponent);
    }

    /// The position of the highest bit of ten to this power.
    public static int log2(int exponent) {
        return (exponent * 1_741_647) >> 19;
    }

    private static PowerOfTen compute(int exponent) {
        int shift = 127 - log2(exponent);
        BigInteger above = BigInteger.TEN.pow(Math.max(exponent, 0)).shiftLeft(Math.max(shift, 0));
        BigInteger below = BigInteger.TEN.pow(Math.max(-exponent, 0)).shiftLeft(Math.max(-shift, 0));
        BigInteger bits = above.add(below).subtract(BigInteger.ONE).divide(below);
        PowerOfTen power = new PowerOfTen(bits.shiftRight(Long.SIZE).longValue(), bits.longValue());
        KNOWN[exponent + MAX_EXPONENT] = power;
        return power;
    }
}
