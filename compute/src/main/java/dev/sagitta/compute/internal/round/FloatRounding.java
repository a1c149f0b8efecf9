package dev.sagitta.compute.internal.round;

import dev.sagitta.compute.internal.elementwise.BinaryLoop;
import dev.sagitta.compute.internal.elementwise.Kernel;
import dev.sagitta.compute.internal.elementwise.Work;
import dev.sagitta.compute.internal.run.Lanes;
import dev.sagitta.core.ArgumentException;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Floats;
import dev.sagitta.core.internal.loop.Lane;
import dev.sagitta.core.internal.loop.Shape;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.values.JavaValues;
import dev.sagitta.type.FloatType;
import java.lang.invoke.MethodHandles;
import java.util.List;
import java.util.stream.IntStream;

/// Rounds floats in their own precision: it scales, rounds to a whole number, and scales back.
final class FloatRounding {
    private static final double[] POWERS = IntStream.rangeClosed(0, 309)
            .mapToDouble(power -> Double.parseDouble("1e" + power))
            .toArray();
    private static final Shape<BinaryLoop.Spec<Plan>, BinaryLoop> SCALAR =
            new Shape<>(MethodHandles.lookup(), "ScalarRounding", BinaryLoop.class);
    private static final Shape<BinaryLoop.Spec<Plan>, BinaryLoop> VECTOR =
            new Shape<>(MethodHandles.lookup(), "VectorRounding", BinaryLoop.class);

    private FloatRounding() {}

    /// The operation of a loop whose right argument is the factor to scale by.
    record Plan(Rule rule, boolean scales, boolean dividesFirst) {}

    static Kernel toDigits(FloatType type, long digits, Rule rule) {
        if (digits < 0 && Double.isInfinite(inPrecision(power(digits), type.bits() / Byte.SIZE))) {
            throw new ArgumentException(tooCoarse(digits, type)).at("option ndigits");
        }
        return kernel(type, power(digits), new Plan(rule, digits != 0, digits < 0));
    }

    static Kernel toMultiple(FloatType type, double multiple, Rule rule) {
        double stored = inPrecision(multiple, type.bits() / Byte.SIZE);
        if (stored == 0 || Double.isInfinite(stored)) {
            throw JavaValues.doesNotFit(multiple, type).at("option multiple");
        }
        return kernel(type, multiple, new Plan(rule, true, true));
    }

    /// The second argument is int64.
    static Kernel byRow(FloatType type, Rule rule) {
        int width = type.bits() / Byte.SIZE;
        return new Kernel(type, work -> {
            Buffer values = work.values(0);
            Buffer digits = work.values(1);
            long valueRows = work.isConstant(0) ? 0 : -1;
            long digitRows = work.isConstant(1) ? 0 : -1;
            for (long row = 0; row < work.length(); row++) {
                long count = digits.getLong(row & digitRows);
                double factor = inPrecision(power(count), width);
                if (Double.isInfinite(factor) && count < 0 && work.valid().get(row)) {
                    throw work.failure(row, tooCoarse(count, type));
                }
                double rounded = round(Floats.read(values, row & valueRows, width), factor, count < 0, rule, width);
                work.out().set(row, width, Floats.toBits(rounded, width));
                refuseOverflow(work, row, width);
            }
        });
    }

    /// A value that has no fraction once it is scaled stays as it is.
    static double round(double value, double factor, boolean dividesFirst, Rule rule, int width) {
        double scaled = Math.abs(inPrecision(dividesFirst ? value / factor : value * factor, width));
        // What vanished in the scaling is still a small fraction.
        double size = scaled == 0 ? Math.abs(value) : scaled;
        double whole = Math.floor(size);
        if (!(size > whole)) {
            return value;
        }
        long pastHalf = Double.doubleToRawLongBits(size - whole - 0.5);
        double rounded = whole + (double) rule.away(pastHalf, Double.doubleToRawLongBits(value), (long) whole);
        return Math.copySign(dividesFirst ? rounded * factor : rounded / factor, value);
    }

    static BinaryLoop scalarTwin(BinaryLoop.Spec<Plan> spec) {
        return SCALAR.of(spec);
    }

    private static Kernel kernel(FloatType type, double factor, Plan plan) {
        Lane lane = Lanes.of(type);
        BinaryLoop loop = (Lanes.useVectors(lane) ? VECTOR : SCALAR).of(new BinaryLoop.Spec<>(plan, lane, false, true));
        // Only a step about as large as the gap between the greatest floats can lead past them.
        boolean mayOverflow = plan.dividesFirst
                && factor
                        >= switch (type.bits()) {
                            case Double.SIZE -> 0x1p970;
                            case Float.SIZE -> 0x1p103;
                            default -> 0x1p4;
                        };
        return new Kernel(type, work -> {
            Buffer stored = work.scope().allocate(Long.BYTES);
            stored.setLong(0, Floats.toBits(factor, lane.width()));
            loop.run(work.with(List.of(work.input(0), ArrayData.of(type, 1, null, stored))));
            for (long row = 0; mayOverflow && row < work.length(); row++) {
                refuseOverflow(work, row, lane.width());
            }
        });
    }

    private static void refuseOverflow(Work work, long row, int width) {
        if (Double.isInfinite(Floats.read(work.out(), row, width))
                && Double.isFinite(Floats.read(work.values(0), work.rowOf(0, row), width))
                && work.valid().get(row)) {
            throw work.failure(
                    row, work.valueAt(0, row) + " overflows " + work.input(0).type() + " when it is rounded");
        }
    }

    private static double power(long digits) {
        return POWERS[Math.abs(Math.clamp(digits, 1 - POWERS.length, POWERS.length - 1))];
    }

    private static double inPrecision(double value, int width) {
        return width == Double.BYTES ? value : Floats.fromBits(Floats.toBits(value, width), width);
    }

    private static String tooCoarse(long digits, FloatType type) {
        return "rounding to " + digits + " digits is past the range of " + type;
    }
}
