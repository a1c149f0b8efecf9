package dev.sagitta.core.internal.data;

import dev.sagitta.core.internal.memory.Buffer;

/// Floats of 2, 4 or 8 bytes, as doubles.
public final class Floats {
    private Floats() {}

    public static double read(Buffer values, long index, int width) {
        return fromBits(values.getSigned(index, width), width);
    }

    public static double fromBits(long bits, int width) {
        return switch (width) {
            case 8 -> Double.longBitsToDouble(bits);
            case 4 -> Float.intBitsToFloat((int) bits);
            default -> Float.float16ToFloat((short) bits);
        };
    }

    /// The bits of the nearest float of this width.
    public static long toBits(double value, int width) {
        return switch (width) {
            case 8 -> Double.doubleToRawLongBits(value);
            case 4 -> Float.floatToRawIntBits((float) value);
            default -> Float.floatToFloat16(roundedToOdd(value));
        };
    }

    /// Rounding to nearest twice can land on the wrong side of a tie; rounding to odd first cannot.
    private static float roundedToOdd(double value) {
        float nearest = (float) value;
        if (nearest == value || !Float.isFinite(nearest) || (Float.floatToRawIntBits(nearest) & 1) == 1) {
            return nearest;
        }
        return Math.nextAfter(nearest, value);
    }
}
