package dev.sagitta.compute.internal.round;

import dev.sagitta.compute.internal.cast.Unscaled;
import dev.sagitta.compute.internal.elementwise.Kernel;
import dev.sagitta.compute.internal.elementwise.Promotion;
import dev.sagitta.compute.internal.elementwise.Work;
import dev.sagitta.compute.internal.run.Signs;
import dev.sagitta.core.ArgumentException;
import dev.sagitta.core.internal.data.WideIntegers;
import dev.sagitta.core.internal.loop.Lane;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.type.DataType;
import dev.sagitta.type.IntType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;
import java.util.function.LongToIntFunction;
import java.util.stream.IntStream;

/// Rounds integers, and the digits of decimals, to a multiple of a step: in longs where they fit.
final class ExactRounding {
    // One more than any decimal has digits.
    private static final List<BigInteger> POWERS =
            IntStream.rangeClosed(0, 78).mapToObj(BigInteger.TEN::pow).toList();

    private final DataType type;
    private final Unscaled digits;
    private final Rule rule;
    private final List<BigInteger> steps;
    private final long[] longSteps;
    private final BigInteger least;
    private final BigInteger greatest;

    private ExactRounding(DataType type, Rule rule, List<BigInteger> steps) {
        this.type = type;
        this.digits = Unscaled.of(type);
        this.rule = rule;
        this.steps = steps;
        this.longSteps = steps.stream()
                .mapToLong(step -> step.bitLength() < Long.SIZE - 1 ? step.longValue() : 0)
                .toArray();
        this.greatest = type instanceof IntType integer
                ? WideIntegers.unsigned(Lane.of(integer).greatest())
                : digits.limit().subtract(BigInteger.ONE);
        this.least = type instanceof IntType integer
                ? integer.signed() ? greatest.not() : BigInteger.ZERO
                : greatest.negate();
    }

    static Kernel toDigits(DataType type, long digits, Rule rule) {
        int power = power(Promotion.asDecimal(type).scale(), digits);
        return power == 0 ? Kernel.sharing(type, work -> work.input(0)) : toStep(type, POWERS.get(power), rule);
    }

    static Kernel toMultiple(DataType type, BigDecimal multiple, Rule rule) {
        BigDecimal step =
                multiple.scaleByPowerOfTen(Promotion.asDecimal(type).scale()).stripTrailingZeros();
        if (step.scale() > 0) {
            throw new ArgumentException(multiple + " has more digits after the point than " + type)
                    .at("option multiple");
        }
        return toStep(type, step.toBigIntegerExact(), rule);
    }

    /// The second argument is int64.
    static Kernel byRow(DataType type, Rule rule) {
        ExactRounding rounding = new ExactRounding(type, rule, POWERS);
        int scale = Promotion.asDecimal(type).scale();
        return new Kernel(type, work -> {
            Buffer counts = work.values(1);
            long countRows = work.isConstant(1) ? 0 : -1;
            rounding.run(work, row -> power(scale, counts.getLong(row & countRows)));
        });
    }

    private static Kernel toStep(DataType type, BigInteger step, Rule rule) {
        ExactRounding rounding = new ExactRounding(type, rule, List.of(step));
        return new Kernel(type, work -> rounding.run(work, _ -> 0));
    }

    private static int power(int scale, long digits) {
        return Math.clamp(
                (long) scale - Math.clamp(digits, Integer.MIN_VALUE, Integer.MAX_VALUE), 0, POWERS.size() - 1);
    }

    private void run(Work work, LongToIntFunction stepOfRow) {
        Buffer values = work.values(0);
        long valueRows = work.isConstant(0) ? 0 : -1;
        long most = greatest.min(BigInteger.valueOf(Long.MAX_VALUE)).longValue();
        for (long row = 0; row < work.length(); row++) {
            int step = stepOfRow.applyAsInt(row);
            long value = digits.getLong(values, row & valueRows);
            long size = digits.fitsLong(values, row & valueRows) ? roundedSize(value, longSteps[step]) : -1;
            if (size < 0 || size > most) {
                roundWhole(work, row, steps.get(step));
            } else if (digits.width() > Long.BYTES) {
                digits.setProduct(work.out(), row, size, Long.signum(value));
            } else {
                work.out().set(row, digits.width(), size * Long.signum(value));
            }
        }
    }

    /// Negative if it takes more than a long.
    private long roundedSize(long value, long step) {
        long size = Math.abs(value);
        if (step == 0 || size < 0) {
            return -1;
        }
        long whole = size / step;
        long rest = size - whole * step;
        return (whole + (rule.away(2 * rest - step, value, whole) & Signs.bit(-rest))) * step;
    }

    private void roundWhole(Work work, long row, BigInteger step) {
        BigInteger value = work.valid().get(row) ? digits.get(work.values(0), work.rowOf(0, row)) : BigInteger.ZERO;
        BigInteger[] parts = value.abs().divideAndRemainder(step);
        long away = parts[1].signum()
                & rule.away(parts[1].shiftLeft(1).compareTo(step), value.signum(), parts[0].longValue());
        BigInteger rounded = parts[0].add(BigInteger.valueOf(away)).multiply(value.signum() < 0 ? step.negate() : step);
        if (rounded.compareTo(least) < 0 || rounded.compareTo(greatest) > 0) {
            throw work.failure(row, work.valueAt(0, row) + " overflows " + type + " when it is rounded");
        }
        if (digits.width() > Long.BYTES) {
            digits.set(work.out(), row, rounded);
        } else {
            work.out().set(row, digits.width(), rounded.longValue());
        }
    }
}
