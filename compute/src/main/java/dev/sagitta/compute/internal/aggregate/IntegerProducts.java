package dev.sagitta.compute.internal.aggregate;

import dev.sagitta.compute.internal.run.Words;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.type.DataType;
import dev.sagitta.type.IntType;
import java.util.Arrays;

/// Products of integers and booleans.
///
/// Beside the product modulo 2^64 runs one in doubles. Where the first has wrapped, the two are far apart.
final class IntegerProducts extends Accumulator {
    private static final int ESTIMATE = OWN + 1;

    private final boolean wraps;

    IntegerProducts(DataType type, Quorum quorum, boolean wraps) {
        super(Sums.widened(type), quorum, 1, Double.doubleToLongBits(1));
        this.wraps = wraps;
    }

    @Override
    void addToGroups(ArrayData rows, Buffer ids) {
        Buffer values = rows.rows(0);
        long sign = signBit();
        forBlocks(rows, ids, (from, count, records) -> {
            for (int i = 0; i < count; i++) {
                long value = values.getLong(from + i);
                times(records[i], value, estimate(value, sign));
            }
        });
    }

    @Override
    void addToOne(ArrayData rows, Scope scratch) {
        long[] values = new long[Words.BLOCK];
        for (long from = 0; from < rows.length(); from += Words.BLOCK) {
            int count = (int) Math.min(Words.BLOCK, rows.length() - from);
            readFactors(rows, from, count, 1, values);
            long product = product(values);
            // In a long product that fits, nearly all factors are 1 or -1.
            times(
                    record(0),
                    product,
                    wraps || areUnits(values, signBit()) ? (double) product : estimate(values, signBit()));
        }
    }

    /// Fills a block with 64-bit values, and with `one` for each null and past the last.
    static void readFactors(ArrayData rows, long from, int count, long one, long[] values) {
        rows.rows(0).getLongs(from, values, 0, count);
        Arrays.fill(values, count, values.length, one);
        Words.replaceNulls(rows.valid().from(from), count, values, one);
    }

    @Override
    void mergeRecord(long to, Accumulator later, long from) {
        times(to, later.state.getLong(from + OWN), later.real(from + ESTIMATE));
    }

    @Override
    ArrayData results(Scope scope) {
        return Results.words(
                type,
                groups,
                this::hasQuorum,
                group -> {
                    long product = state.getLong(record(group) + OWN);
                    double apart = (double) product
                            + (product < 0 && signBit() == 0 ? 0x1p64 : 0)
                            - real(record(group) + ESTIMATE);
                    // An estimate that is NaN has met a zero.
                    if (!wraps && Math.abs(apart) > 0x1p62) {
                        throw overflow("the product", type, group);
                    }
                    return product;
                },
                scope);
    }

    private long signBit() {
        return ((IntType) type).signed() ? -1L : 0;
    }

    private static double estimate(long value, long sign) {
        return (double) value
                + Double.longBitsToDouble(value >> (Long.SIZE - 1) & ~sign & Double.doubleToRawLongBits(0x1p64));
    }

    /// Zero counts too.
    private static boolean areUnits(long[] values, long sign) {
        long magnitudes = 0;
        for (long value : values) {
            long negative = value >> (Long.SIZE - 1) & sign;
            magnitudes |= (value ^ negative) - negative;
        }
        return magnitudes >>> 1 == 0;
    }

    private static long product(long[] values) {
        long product = 1;
        for (int i = 0; i < values.length; i += 4) {
            product *= (values[i] * values[i + 1]) * (values[i + 2] * values[i + 3]);
        }
        return product;
    }

    private static double estimate(long[] values, long sign) {
        double product = 1;
        for (int i = 0; i < values.length; i += 4) {
            product *= (estimate(values[i], sign) * estimate(values[i + 1], sign))
                    * (estimate(values[i + 2], sign) * estimate(values[i + 3], sign));
        }
        return product;
    }

    private void times(long record, long value, double estimate) {
        state.setLong(record + OWN, state.getLong(record + OWN) * value);
        setReal(record + ESTIMATE, real(record + ESTIMATE) * estimate);
    }
}
