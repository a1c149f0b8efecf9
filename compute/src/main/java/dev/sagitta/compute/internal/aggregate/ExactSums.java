package dev.sagitta.compute.internal.aggregate;

import dev.sagitta.compute.internal.cast.Unscaled;
import dev.sagitta.compute.internal.run.Pieces;
import dev.sagitta.compute.internal.run.Portion;
import dev.sagitta.compute.internal.run.Signs;
import dev.sagitta.compute.internal.run.Words;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Chunks;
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
                for (int i = 0; i < count; i++) {
                    plus(records[i], values, (from + i) * (words - 1), words - 1);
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
        for (Portion piece : Portion.of(Chunks.of(rows), Pieces.rowsOf(type))) {
            Buffer sum = scratch.allocate(words, Long.BYTES);
            sum.setBytes(0, WideIntegers.toBytes(Sums.exact(piece.rows(), scratch), words * Long.BYTES));
            plus(record(0), sum, 0, words);
        }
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

            state.setLong(at + 1, state.getLong(at + 1) + high);
        }
    }

    /// Adds the signed number in `count` words of `source`.
    private void plus(long record, Buffer source, long from, int count) {
        long sign = source.getLong(from + count - 1) >> (Long.SIZE - 1);
        long carry = 0;
        for (int word = 0; word < words; word++) {
            long left = state.getLong(record + OWN + word);
            long right = word < count ? source.getLong(from + word) : sign;
            long sum = left + right + carry;
            carry = Signs.bit((left & right) | ((left | right) & ~sum));
            state.setLong(record + OWN + word, sum);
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
