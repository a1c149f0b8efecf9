package dev.sagitta.compute.internal.aggregate;

import dev.sagitta.compute.internal.cast.Unscaled;
import dev.sagitta.compute.internal.run.Pieces;
import dev.sagitta.compute.internal.run.Signs;
import dev.sagitta.compute.internal.run.Words;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Layout;
import dev.sagitta.core.internal.data.WideIntegers;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.type.DataType;
import dev.sagitta.type.DecimalType;
import dev.sagitta.type.DurationType;
import dev.sagitta.type.IntType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;

/// Sums and means of integers, decimals, durations and booleans.
///
/// A total has one word more than a value, so it is exact, and only a result that does not fit is an overflow.
final class ExactSums extends Accumulator {
    private static final long EXACT_IN_DOUBLE = 1L << 53;

    private final Sums.Goal goal;
    private final int words;

    ExactSums(DataType type, Quorum quorum, Sums.Goal goal) {
        super(type, goal == Sums.Goal.MEAN && keepsType(type) ? quorum.atLeast(1) : quorum, new long[wordsOf(type)]);
        this.goal = goal;
        this.words = wordsOf(type);
    }

    @Override
    void addToGroups(ArrayData rows, Buffer ids) {
        if (words > 2) {
            Buffer values = rows.rows(0);
            forBlocks(rows, ids, (from, count, records) -> {
                if (words == 3) {
                    plusPairs(state, records, values.from(2 * from * Long.BYTES), count);
                } else {
                    for (int i = 0; i < count; i++) {
                        plus(records[i], values, (from + i) * (words - 1), words - 1);
                    }
                }
            });
            return;
        }
        Words reader = Words.of(type);
        long[] values = new long[Words.BLOCK];
        long signed = type instanceof IntType integer && !integer.signed() ? 0 : -1L;
        forBlocks(rows, ids, (from, count, records) -> {
            reader.read(rows, from, count, values);
            plus(state, records, values, count, signed);
        });
    }

    @Override
    void addToOne(ArrayData rows, Scope scratch) {
        BigInteger total = total(0);
        for (long from = 0, most = Pieces.rowsOf(type); from < rows.length(); from += most) {
            total = total.add(Sums.exact(rows.slice(from, Math.min(most, rows.length() - from)), scratch));
        }
        state.setBytes((record(0) + OWN) * Long.BYTES, WideIntegers.toBytes(total, words * Long.BYTES));
    }

    @Override
    void mergeRecord(long to, Accumulator later, long from) {
        plus(to, later.state, from + OWN, words);
    }

    @Override
    ArrayData results(Scope scope) {
        if (goal == Sums.Goal.MEAN && !keepsType(type)) {
            return Results.doubles(groups, this::hasQuorum, this::nearestMean, scope);
        }
        DataType result = goal == Sums.Goal.MEAN ? type : Sums.widened(type);
        if (!(result instanceof DecimalType decimal)) {
            return Results.words(result, groups, this::hasQuorum, group -> narrow(group, result), scope);
        }
        Unscaled digits = Unscaled.of(decimal);
        return Results.fixed(
                decimal,
                groups,
                this::hasQuorum,
                (out, group) -> {
                    if (fitsLong(group)) {
                        digits.setLong(out, group, rounded(lowest(group), divisor(group)));
                    } else if (!digits.set(out, group, quotient(group))) {
                        String total = new BigDecimal(total(group), decimal.scale()).toPlainString();
                        throw overflow("the total " + total, decimal, group);
                    }
                },
                scope);
    }

    private static int wordsOf(DataType type) {
        return Math.max(1, Layout.of(type).width() / Long.BYTES) + 1;
    }

    private static boolean keepsType(DataType type) {
        return type instanceof DecimalType || type instanceof DurationType;
    }

    private static void plus(Buffer state, long[] records, long[] values, int count, long signed) {
        for (int i = 0; i < count; i++) {
            long at = records[i] + OWN;
            long value = values[i];
            long low = state.getLong(at) + value;
            state.setLong(at, low);
            long high = Signs.bit(Signs.below(low, value)) + (value >> (Long.SIZE - 1) & signed);

            // The upper word changes only when the total passes zero or overflows the lower.
            if (high != 0) {
                state.setLong(at + 1, state.getLong(at + 1) + high);
            }
        }
    }

    private static void plusPairs(Buffer state, long[] records, Buffer values, int count) {
        for (int i = 0; i < count; i++) {
            long at = records[i] + OWN;
            long high = values.getLong(2L * i + 1);
            long carry = plusWord(state, at + 1, high, plusWord(state, at, values.getLong(2L * i), 0));
            long top = carry + (high >> (Long.SIZE - 1));
            if (top != 0) {
                plusWord(state, at + 2, top, 0);
            }
        }
    }

    /// Returns the carry.
    private static long plusWord(Buffer state, long at, long right, long carry) {
        long left = state.getLong(at);
        long sum = left + right + carry;
        state.setLong(at, sum);
        return Signs.bit((left & right) | ((left | right) & ~sum));
    }

    /// Adds the signed number in `count` words of `source`.
    private void plus(long record, Buffer source, long from, int count) {
        long sign = source.getLong(from + count - 1) >> (Long.SIZE - 1);
        long carry = 0;
        for (int word = 0; word < words; word++) {
            carry = plusWord(state, record + OWN + word, word < count ? source.getLong(from + word) : sign, carry);
        }
    }

    private long narrow(long group, DataType result) {
        if (goal == Sums.Goal.MEAN) {
            return fitsLong(group)
                    ? rounded(lowest(group), values(group))
                    : quotient(group).longValueExact();
        }
        boolean unsigned = result instanceof IntType integer && !integer.signed();
        if (goal == Sums.Goal.SUM && (unsigned ? state.getLong(record(group) + OWN + 1) != 0 : !fitsLong(group))) {
            throw overflow("the total " + total(group), result, group);
        }
        return lowest(group);
    }

    private double nearestMean(long group) {
        if (fitsLong(group) && lowest(group) > -EXACT_IN_DOUBLE && lowest(group) < EXACT_IN_DOUBLE) {
            return (double) lowest(group) / (double) values(group);
        }
        return new BigDecimal(total(group))
                .divide(BigDecimal.valueOf(values(group)), MathContext.DECIMAL128)
                .doubleValue();
    }

    /// Halves go away from zero.
    private static long rounded(long total, long divisor) {
        long rest = Math.abs(total % divisor);
        return total / divisor + (rest >= divisor - rest ? Long.signum(total) : 0);
    }

    private BigInteger quotient(long group) {
        return new BigDecimal(total(group))
                .divide(BigDecimal.valueOf(divisor(group)), RoundingMode.HALF_UP)
                .unscaledValue();
    }

    private long divisor(long group) {
        return goal == Sums.Goal.MEAN ? values(group) : 1;
    }

    private long lowest(long group) {
        return state.getLong(record(group) + OWN);
    }

    private boolean fitsLong(long group) {
        return WideIntegers.fitsLong(state.from((record(group) + OWN) * Long.BYTES), 0, words * Long.BYTES);
    }

    private BigInteger total(long group) {
        return WideIntegers.read(state.from((record(group) + OWN) * Long.BYTES), 0, words * Long.BYTES);
    }
}
