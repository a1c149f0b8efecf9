package dev.sagitta.compute.internal.aggregate;

import dev.sagitta.compute.internal.run.Words;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.type.Types;

/// Products of floats. The power of two is kept apart, so that no partial product can overflow or vanish.
final class FloatProducts extends Accumulator {
    private static final int EXPONENT = OWN + 1;
    private static final int FRACTION_BITS = Double.PRECISION - 1;
    private static final long ONE = Double.doubleToLongBits(1);
    // Far enough to take any fraction to zero or infinity.
    private static final int FARTHEST = 4 * Double.MAX_EXPONENT;

    FloatProducts(Quorum quorum) {
        super(Types.float64(), quorum, ONE, 0);
    }

    @Override
    void addToGroups(ArrayData rows, Buffer ids) {
        Buffer values = rows.rows(0);
        forBlocks(rows, ids, (from, count, records) -> {
            for (int i = 0; i < count; i++) {
                times(records[i], Double.longBitsToDouble(values.getLong(from + i)), 0);
            }
        });
    }

    @Override
    void addToOne(ArrayData rows, Scope scratch) {
        long[] values = new long[Words.BLOCK];
        for (long from = 0; from < rows.length(); from += Words.BLOCK) {
            int count = (int) Math.min(Words.BLOCK, rows.length() - from);
            IntegerProducts.readFactors(rows, from, count, ONE, values);
            if (areNormal(values)) {
                times(record(0), fractions(values), exponents(values));
            } else {
                for (int i = 0; i < count; i++) {
                    times(record(0), Double.longBitsToDouble(values[i]), 0);
                }
            }
        }
    }

    @Override
    void mergeRecord(long to, Accumulator later, long from) {
        times(to, later.real(from + OWN), later.state.getLong(from + EXPONENT));
    }

    @Override
    ArrayData results(Scope scope) {
        return Results.doubles(
                groups,
                this::hasQuorum,
                group -> Math.scalb(
                        real(record(group) + OWN),
                        Math.clamp(state.getLong(record(group) + EXPONENT), -FARTHEST, FARTHEST)),
                scope);
    }

    private static long biasedExponent(long bits) {
        return bits << 1 >>> (FRACTION_BITS + 1);
    }

    private static boolean areNormal(long[] values) {
        long outside = 0;
        for (long bits : values) {
            outside |= (biasedExponent(bits) - 1) | (2 * Double.MAX_EXPONENT - biasedExponent(bits));
        }
        return outside >= 0;
    }

    private static long exponents(long[] values) {
        long sum = 0;
        for (long bits : values) {
            sum += biasedExponent(bits);
        }
        return sum - (long) values.length * Double.MAX_EXPONENT;
    }

    /// Each is from 1 to 2, so a block of them stays in range.
    private static double fractions(long[] values) {
        double product = 1;
        for (int i = 0; i < values.length; i += 4) {
            product *= (fraction(values[i]) * fraction(values[i + 1]))
                    * (fraction(values[i + 2]) * fraction(values[i + 3]));
        }
        return product;
    }

    private static double fraction(long bits) {
        return Double.longBitsToDouble((bits & (Long.MIN_VALUE | ((1L << FRACTION_BITS) - 1))) | ONE);
    }

    private void times(long record, double factor, long exponent) {
        int own = exponentOf(factor);
        double product = real(record + OWN) * (factor * powerOfTwo(-own));
        int carried = exponentOf(product);
        setReal(record + OWN, product * powerOfTwo(-carried));
        increase(record + EXPONENT, exponent + own + carried);
    }

    private static int exponentOf(double value) {
        return Math.min(Math.getExponent(value), -Double.MIN_EXPONENT);
    }

    private static double powerOfTwo(int exponent) {
        return Double.longBitsToDouble((long) (exponent + Double.MAX_EXPONENT) << FRACTION_BITS);
    }
}
