package dev.sagitta.type;

import dev.sagitta.core.TypeException;

/// Exact numbers of up to `precision` digits, `scale` of them after the point, stored in 32, 64, 128 or 256 bits.
public record DecimalType(int precision, int scale, int bits) implements DataType {
    /// The furthest that a scale may be from zero. Rescaling and printing take time that grows with it.
    public static final int MAX_SCALE = 20_000;

    public DecimalType {
        if (precision < 1 || precision > maxPrecision(bits)) {
            throw new TypeException(
                    "the precision of a decimal" + bits + " is 1 to " + maxPrecision(bits) + ", not " + precision);
        }
        if (scale < -MAX_SCALE || scale > MAX_SCALE) {
            throw new TypeException("the scale of a decimal is at most " + MAX_SCALE + " from zero, not " + scale);
        }
    }

    /// The most digits that a decimal of this width holds.
    public static int maxPrecision(int bits) {
        return switch (bits) {
            case 32 -> 9;
            case 64 -> 18;
            case 128 -> 38;
            case 256 -> 76;
            default -> throw new TypeException("a decimal has 32, 64, 128 or 256 bits, not " + bits);
        };
    }

    @Override
    public String toString() {
        return "decimal" + bits + "(" + precision + ", " + scale + ")";
    }
}
