package dev.sagitta.core.internal.values;

import dev.sagitta.type.DataType;
import dev.sagitta.type.DecimalType;
import dev.sagitta.type.IntType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;

/// Converts Java's numbers without loss, or says that it cannot.
public final class Numbers {
    private Numbers() {}

    /// The stored bits of a number that is exactly a value of `type`.
    public static long toInteger(Number value, IntType type) {
        if (isPrimitiveInteger(value) && value.longValue() >= type.minValue() && value.longValue() <= type.maxValue()) {
            return value.longValue();
        }
        BigInteger whole = rescaled(value, 0, 20, type);
        if (type.signed() ? whole.bitLength() >= type.bits() : whole.signum() < 0 || whole.bitLength() > type.bits()) {
            throw JavaValues.doesNotFit(value, type);
        }
        return whole.longValue();
    }

    /// The digits of a number that `type` holds without rounding.
    public static BigInteger toUnscaled(Number value, DecimalType type) {
        return rescaled(value, type.scale(), type.precision(), type);
    }

    /// Whether `rounded` will do for `value`: a whole number exactly, and a finite number by being finite.
    public static boolean isKeptBy(Number value, double rounded) {
        if (value instanceof Double || value instanceof Float) {
            return true;
        }
        return Double.isFinite(rounded)
                && (value instanceof BigDecimal || new BigDecimal(rounded).compareTo(toDecimal(value)) == 0);
    }

    /// A finite number as a decimal. A float that is not whole counts as the digits that it prints as.
    public static BigDecimal toDecimal(Number value) {
        if (value instanceof BigDecimal decimal) {
            return decimal;
        }
        if (value instanceof Double || value instanceof Float) {
            double real = value.doubleValue();
            return real == Math.rint(real) ? new BigDecimal(real) : new BigDecimal(value.toString());
        }
        return isPrimitiveInteger(value) ? BigDecimal.valueOf(value.longValue()) : new BigDecimal(value.toString());
    }

    public static boolean isPrimitiveInteger(Object value) {
        return value instanceof Long || value instanceof Integer || value instanceof Short || value instanceof Byte;
    }

    private static BigInteger rescaled(Number value, int scale, int precision, DataType type) {
        try {
            BigDecimal decimal = toDecimal(value);
            // Counting digits first keeps 1E+1000000 and 1E-1000000 from being written out.
            long digits = (long) decimal.precision() - decimal.scale() + scale;
            if (decimal.signum() == 0 || (digits > 0 && digits <= precision)) {
                return decimal.setScale(scale, RoundingMode.UNNECESSARY).unscaledValue();
            }
        } catch (ArithmeticException | NumberFormatException _) {
            // It needs rounding, or is not finite.
        }
        throw JavaValues.doesNotFit(value, type);
    }
}
