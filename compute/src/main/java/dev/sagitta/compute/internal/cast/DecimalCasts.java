package dev.sagitta.compute.internal.cast;

import dev.sagitta.compute.internal.elementwise.Kernel;
import dev.sagitta.compute.internal.elementwise.Work;
import dev.sagitta.compute.internal.notation.Ascii;
import dev.sagitta.compute.internal.notation.NearestFloat;
import dev.sagitta.compute.internal.run.Signs;
import dev.sagitta.core.SagittaException;
import dev.sagitta.core.internal.data.Floats;
import dev.sagitta.core.internal.data.Layout;
import dev.sagitta.core.internal.loop.Shape;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.type.DataType;
import dev.sagitta.type.DecimalType;
import dev.sagitta.type.FloatType;
import dev.sagitta.type.IntType;
import java.lang.invoke.MethodHandles;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;

/// Casts from and to decimals. Digits that fit a long take a quick way, and others go through [BigDecimal].
final class DecimalCasts {
    private static final Shape<RescaleLoop.Spec, RescaleLoop> RESCALE =
            new Shape<>(MethodHandles.lookup(), "ScalarRescale", RescaleLoop.class);
    private static final Shape<RescaleLoop.Spec, RescaleLoop> DIVIDE =
            new Shape<>(MethodHandles.lookup(), "ScalarDivide", RescaleLoop.class);
    private static final long EXACT_DIGITS = 1L << Double.PRECISION;
    private static final int LONG_DIGITS = DecimalType.maxPrecision(Long.SIZE);
    private static final BigInteger LONG_LIMIT = BigInteger.valueOf(Long.MAX_VALUE);
    // Below this, doubles have a bit for one half.
    private static final double HALVES_LIMIT = 0x1p51;

    private DecimalCasts() {}

    /// For two numbers, at least one of them a decimal.
    static Cast between(DataType from, DataType to, boolean safe) {
        boolean keepsBytes = !(from instanceof FloatType || to instanceof FloatType)
                && Layout.of(from).width() == Layout.of(to).width()
                && scaleOf(from) == scaleOf(to);
        if (keepsBytes
                && from instanceof DecimalType a
                && to instanceof DecimalType b
                && a.precision() <= b.precision()) {
            return Cast.retyping(to);
        }
        return keepsBytes ? Cast.checking(kernel(from, to, safe)) : new ByKernel(kernel(from, to, safe));
    }

    static Kernel kernel(DataType from, DataType to, boolean safe) {
        if (from instanceof FloatType) {
            return fromFloats(Layout.of(from).width(), (DecimalType) to);
        }
        return to instanceof FloatType ? toFloats((DecimalType) from, to, safe) : rescaling(from, to, safe);
    }

    private static Kernel rescaling(DataType from, DataType to, boolean safe) {
        Unscaled source = Unscaled.of(from);
        Unscaled target = Unscaled.of(to);
        RescaleLoop loop = RESCALE.of(quickWay(source, target, scaleOf(to) - scaleOf(from), to, safe));
        return new Kernel(to, work -> {
            Buffer values = work.values(0);
            long length = work.length();
            for (long row = 0; (row = loop.run(values, work.out(), work.valid(), row, length)) < length; row++) {
                BigDecimal value = new BigDecimal(source.get(values, row), scaleOf(from));
                BigDecimal scaled = value.setScale(scaleOf(to), RoundingMode.DOWN);
                if (safe && scaled.compareTo(value) != 0) {
                    throw work.failure(row, work.valueAt(0, row) + " has more decimals than " + to + " keeps");
                }
                store(scaled.unscaledValue(), to, target, safe, work, row);
            }
        });
    }

    private static RescaleLoop.Spec quickWay(Unscaled source, Unscaled target, int shift, DataType to, boolean safe) {
        if (Math.abs(shift) > LONG_DIGITS) {
            return new RescaleLoop.Spec(source, target, 1, 1, 0, 0, true);
        }
        long factor = Ascii.powerOfTen(Math.max(shift, 0));
        long greatest = to instanceof IntType integer
                ? integer.maxValue() / factor
                : target.limit()
                        .subtract(BigInteger.ONE)
                        .divide(BigInteger.valueOf(factor))
                        .min(LONG_LIMIT)
                        .longValue();
        long least = to instanceof IntType integer ? integer.minValue() / factor : -greatest;
        return new RescaleLoop.Spec(
                source, target, Ascii.powerOfTen(Math.max(-shift, 0)), factor, least, greatest, safe);
    }

    /// A float is rounded to the scale, ties to even, as it seldom is a short decimal exactly.
    private static Kernel fromFloats(int width, DecimalType to) {
        Unscaled target = Unscaled.of(to);
        boolean quick = to.scale() >= 0 && to.scale() <= NearestFloat.EXACT_POWERS;
        double factor = quick ? NearestFloat.exactPower(to.scale()) : Double.NaN;
        double limit = Math.min(HALVES_LIMIT, target.limit().doubleValue());
        return new Kernel(to, work -> {
            for (long row = 0; (row = roundFloats(work, row, width, factor, limit, target)) < work.length(); row++) {
                double value = Floats.read(work.values(0), row, width);
                if (!Double.isFinite(value)) {
                    throw doesNotFit(work, row, to);
                }
                BigDecimal rounded = new BigDecimal(value).setScale(to.scale(), RoundingMode.HALF_EVEN);
                store(rounded.unscaledValue(), to, target, true, work, row);
            }
        });
    }

    /// Returns the first valid row from `from` that is too large for this way, or the length.
    private static long roundFloats(Work work, long from, int width, double factor, double limit, Unscaled target) {
        Buffer values = work.values(0);
        Buffer out = work.out();
        for (long row = from, length = work.length(); row < length; row++) {
            double value = Floats.read(values, row, width);
            double scaled = value * factor;
            double rounded = Math.rint(scaled);
            if (Math.abs(scaled - rounded) == 0.5) {
                // The product may have been rounded onto the tie, and its error then tells the side.
                rounded = Math.rint(scaled + Math.signum(Math.fma(value, factor, -scaled)) / 4);
            }
            if (!(Math.abs(rounded) < limit) && work.valid().get(row)) {
                return row;
            }
            target.setLong(out, row, (long) rounded);
        }
        return work.length();
    }

    private static Kernel toFloats(DecimalType from, DataType to, boolean safe) {
        Unscaled source = Unscaled.of(from);
        int width = Layout.of(to).width();
        RescaleLoop quick = from.scale() < 0 || from.scale() > LONG_DIGITS || width < Float.BYTES
                ? (_, _, _, start, _) -> start
                : DIVIDE.of(new RescaleLoop.Spec(
                        source,
                        Unscaled.of(new IntType(width * Byte.SIZE, true)),
                        Ascii.powerOfTen(from.scale()),
                        1,
                        -EXACT_DIGITS,
                        EXACT_DIGITS,
                        false));
        return new Kernel(to, work -> {
            long first = quick.run(work.values(0), work.out(), work.valid(), 0, work.length());
            for (long row = first;
                    (row = divideDigits(work, row, source, from.scale(), width)) < work.length();
                    row++) {
                BigDecimal exact = new BigDecimal(source.get(work.values(0), row), from.scale());
                double nearest = exact.doubleValue();
                long bits = Floats.toBits(
                        NearestFloat.isTie(nearest, width) ? NearestFloat.towards(nearest, exact) : nearest, width);
                if (safe && Double.isInfinite(Floats.fromBits(bits, width))) {
                    throw doesNotFit(work, row, to);
                }
                work.out().set(row, width, bits);
            }
        });
    }

    /// Returns the first valid row from `from` whose float needs more care, or the length.
    private static long divideDigits(Work work, long from, Unscaled source, int scale, int width) {
        Buffer values = work.values(0);
        Buffer out = work.out();
        for (long row = from, length = work.length(); row < length; row++) {
            long digits = source.getLong(values, row);
            double magnitude = NearestFloat.of(Math.abs(digits) & Long.MAX_VALUE, -scale);
            long bits = Floats.toBits(magnitude, width);
            boolean settled = source.fitsLong(values, row)
                    && digits != Long.MIN_VALUE
                    && Floats.fromBits(bits, width) <= Double.MAX_VALUE
                    && !NearestFloat.isTie(magnitude, width);
            if (!settled && work.valid().get(row)) {
                return row;
            }
            out.set(row, width, bits | (Signs.bit(digits) << (width * Byte.SIZE - 1)));
        }
        return work.length();
    }

    /// An integer may wrap, but a decimal with too many digits would be no decimal.
    private static void store(BigInteger digits, DataType to, Unscaled target, boolean safe, Work work, long row) {
        boolean stored;
        if (to instanceof IntType integer) {
            work.out().set(row, target.width(), digits.longValue());
            stored = !safe
                    || (integer.signed()
                            ? digits.bitLength() < integer.bits()
                            : digits.signum() >= 0 && digits.bitLength() <= integer.bits());
        } else {
            stored = target.set(work.out(), row, digits);
        }
        if (!stored) {
            throw doesNotFit(work, row, to);
        }
    }

    private static SagittaException doesNotFit(Work work, long row, DataType to) {
        return work.failure(row, work.valueAt(0, row) + " does not fit " + to);
    }

    private static int scaleOf(DataType type) {
        return type instanceof DecimalType decimal ? decimal.scale() : 0;
    }
}
