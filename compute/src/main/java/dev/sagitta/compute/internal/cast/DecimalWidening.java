package dev.sagitta.compute.internal.cast;

import dev.sagitta.compute.internal.elementwise.Kernel;
import dev.sagitta.compute.internal.elementwise.Promotion;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.type.DataType;
import dev.sagitta.type.DecimalType;
import dev.sagitta.type.Types;
import java.math.BigDecimal;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/// Conversions to decimals of 128 or 256 bits, and from decimals to doubles.
final class DecimalWidening {
    // Doubles hold every power of ten up to this one.
    private static final int EXACT_POWERS = 22;

    private DecimalWidening() {}

    static @Nullable Kernel toDecimal(DataType from, DecimalType to) {
        int shift = to.scale() - Promotion.asDecimal(from).scale();
        if (shift == 0 && from instanceof DecimalType decimal && decimal.bits() == to.bits()) {
            return null;
        }
        Unscaled source = Unscaled.of(from);
        Unscaled target = Unscaled.of(to);
        BigInteger factor = BigInteger.TEN.pow(shift);
        boolean smallFactor = factor.bitLength() < Long.SIZE;
        long longFactor = factor.longValue();
        return new Kernel(to, work -> {
            Buffer values = work.values(0);
            for (long row = 0; row < work.length(); row++) {
                if (smallFactor && source.fitsLong(values, row)) {
                    target.setProduct(work.out(), row, source.getLong(values, row), longFactor);
                } else if (!target.set(work.out(), row, source.get(values, row).multiply(factor))
                        && work.valid().get(row)) {
                    throw work.failure(row, work.valueAt(0, row) + " does not fit " + to);
                }
            }
        });
    }

    static Kernel toDouble(DecimalType from) {
        Unscaled source = Unscaled.of(from);
        boolean exactDivisor = from.scale() >= 0 && from.scale() <= EXACT_POWERS;
        double divisor = BigDecimal.ONE.scaleByPowerOfTen(from.scale()).doubleValue();
        return new Kernel(Types.float64(), work -> {
            Buffer values = work.values(0);
            for (long row = 0; row < work.length(); row++) {
                long digits = source.getLong(values, row);
                // One division of exact operands is correctly rounded.
                boolean quick = exactDivisor && source.fitsLong(values, row) && digits == digits << 11 >> 11;
                double value = quick
                        ? (double) digits / divisor
                        : new BigDecimal(source.get(values, row), from.scale()).doubleValue();
                work.out().setLong(row, Double.doubleToRawLongBits(value));
            }
        });
    }
}
