package dev.sagitta.compute.internal.notation;

import dev.sagitta.core.internal.data.Floats;
import dev.sagitta.core.internal.text.PowerOfTen;
import java.math.BigDecimal;
import java.util.stream.DoubleStream;

/// Finds the float that is nearest to a decimal, where a few instructions settle it.
public final class NearestFloat {
    /// Doubles hold every power of ten up to this one.
    public static final int EXACT_POWERS = 22;

    private static final double[] POWERS =
            DoubleStream.iterate(1, power -> power * 10).limit(EXACT_POWERS + 1).toArray();
    private static final int FRACTION_BITS = Double.PRECISION - 1;
    // Halfway between two narrower floats, a double has no bits here.
    private static final long BELOW_FLOAT_TIES = (1L << (Double.PRECISION - Float.PRECISION - 1)) - 1;

    private NearestFloat() {}

    public static double exactPower(int exponent) {
        return POWERS[exponent];
    }

    /// The double for `digits`, which are not negative, times ten to the `exponent`; NaN if that needs more care.
    public static double of(long digits, long exponent) {
        if (digits < 1L << Double.PRECISION && exponent <= 0 && exponent >= -EXACT_POWERS) {
            // One division of exact operands is correctly rounded.
            return (double) digits / POWERS[(int) -exponent];
        }
        if (digits == 0) {
            return 0;
        }
        return Math.abs(exponent) > PowerOfTen.MAX_EXPONENT ? Double.NaN : byProduct(digits, (int) exponent);
    }

    /// Whether a double lies just halfway between two floats of `width` bytes, so that it cannot tell which is nearer
    /// to the number that it was rounded from.
    public static boolean isTie(double value, int width) {
        return width < Double.BYTES
                && (Double.doubleToRawLongBits(value) & BELOW_FLOAT_TIES) == 0
                && value != 0
                && Floats.toBits(Math.nextUp(value), width) != Floats.toBits(Math.nextDown(value), width);
    }

    /// A double that rounds to a narrower float as `exact` does, given the nearest one, which is a tie.
    public static double towards(double tie, BigDecimal exact) {
        int order = exact.compareTo(new BigDecimal(tie));
        return order == 0 ? tie : order > 0 ? Math.nextUp(tie) : Math.nextDown(tie);
    }

    /// After Eisel and Lemire: the leading word of the product is less than two from the truth, which settles the
    /// rounding unless it is that close to a tie.
    static double byProduct(long digits, int exponent) {
        int zeros = Long.numberOfLeadingZeros(digits);
        long product = Math.unsignedMultiplyHigh(
                digits << zeros, PowerOfTen.of(exponent).high());
        int top = (int) (product >>> (Long.SIZE - 1));
        int dropped = Long.SIZE - 1 - Double.PRECISION + top;
        long pastTie = (product & ((1L << dropped) - 1)) - (1L << (dropped - 1));
        int biased = PowerOfTen.log2(exponent) + Long.SIZE - 1 - zeros + top + Double.MAX_EXPONENT;
        if (Math.abs(pastTie) <= 2 || biased < 1 || biased >= 2 * Double.MAX_EXPONENT) {
            return Double.NaN;
        }
        long significand = ((product >>> (dropped - 1)) + 1) >>> 1;
        return Double.longBitsToDouble(((biased - 1L) << FRACTION_BITS) + significand);
    }
}
