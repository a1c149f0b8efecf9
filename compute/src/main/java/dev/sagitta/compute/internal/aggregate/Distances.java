package dev.sagitta.compute.internal.aggregate;

import dev.sagitta.core.internal.data.Layout;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.type.DataType;
import dev.sagitta.type.DecimalType;
import dev.sagitta.type.FloatType;
import dev.sagitta.type.IntType;
import dev.sagitta.type.Types;

/// How far 64-bit integers and decimals lie from one another, as doubles. Only the distance is rounded, so it is right
/// also where a double cannot tell the values apart. Positions count 64-bit words.
///
/// @param words how many of those a value has
/// @param sign the sign bit of the highest word, or 0 if it has none
/// @param one what is stored for the number 1
record Distances(int words, long sign, double one) {
    private static final long TWO_TO_THE_52 = Double.doubleToRawLongBits(0x1p52);

    /// The type in which numbers are measured: float64 if that holds them all exactly.
    static DataType measuredAs(DataType type) {
        return switch (type) {
            case DecimalType decimal ->
                new DecimalType(decimal.precision(), decimal.scale(), Math.max(Long.SIZE, decimal.bits()));
            case IntType integer when integer.bits() == Long.SIZE -> integer;
            default -> Types.float64();
        };
    }

    /// For a type that [#measuredAs] gave. Doubles need none, and have no words.
    static Distances of(DataType type) {
        return new Distances(
                type instanceof FloatType ? 0 : Layout.of(type).width() / Long.BYTES,
                type.equals(Types.uint64()) ? 0 : Long.MIN_VALUE,
                type instanceof DecimalType decimal ? Math.pow(10, decimal.scale()) : 1);
    }

    double between(Buffer values, long value, Buffer origins, long origin) {
        double distance = next(0, values.getLong(value + words - 1) ^ sign, origins.getLong(origin + words - 1) ^ sign);
        // A loop here would slow the loops over rows.
        if (words > 2) {
            distance = next(distance, values.getLong(value + 2), origins.getLong(origin + 2));
            distance = next(distance, values.getLong(value + 1), origins.getLong(origin + 1));
        }
        return (words > 1 ? next(distance, values.getLong(value), origins.getLong(origin)) : distance) / one;
    }

    /// Writes the distance of each of the first `count` values from one origin.
    void write(Buffer values, int count, Buffer origins, long origin, Buffer out) {
        if (words > 1 || one != 1) {
            for (int row = 0; row < count; row++) {
                out.setLong(row, Double.doubleToRawLongBits(between(values, (long) row * words, origins, origin)));
            }
            return;
        }
        long base = origins.getLong(origin) ^ sign;
        for (int row = 0; row < count; row++) {
            out.setLong(row, Double.doubleToRawLongBits(next(0, values.getLong(row) ^ sign, base)));
        }
    }

    /// Takes in the next lower word by halves, whose differences are exact.
    private static double next(double distance, long value, long origin) {
        double upper = distance * 0x1p32 + (biased(value >>> Integer.SIZE) - biased(origin >>> Integer.SIZE));
        return upper * 0x1p32 + (biased(value & 0xFFFF_FFFFL) - biased(origin & 0xFFFF_FFFFL));
    }

    /// The number plus 2^52. Unlike a conversion, this has a vector form on AVX2.
    private static double biased(long half) {
        return Double.longBitsToDouble(TWO_TO_THE_52 | half);
    }
}
