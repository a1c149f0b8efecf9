package dev.sagitta.compute.internal.hash;

import dev.sagitta.compute.internal.compare.BytesOrder;
import dev.sagitta.compute.internal.elementwise.Promotion;
import dev.sagitta.compute.internal.run.Failures;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.BitWriter;
import dev.sagitta.core.internal.data.Floats;
import dev.sagitta.core.internal.data.Gather;
import dev.sagitta.core.internal.data.Layout;
import dev.sagitta.core.internal.data.WideIntegers;
import dev.sagitta.core.internal.loop.Lane;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.type.DataType;
import dev.sagitta.type.DecimalType;
import dev.sagitta.type.FloatType;
import dev.sagitta.type.IntType;
import dev.sagitta.type.NullType;
import dev.sagitta.type.TimeUnit;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;

/// Gives the members of a set the type of the values that are looked up in it.
final class ExactValues {
    static final String ACCEPTED = "values that are not nested, and a set that they can be compared with";

    private ExactValues() {}

    /// Rows that hash as `type` does. One that no value of that type equals becomes null.
    static ArrayData in(DataType type, ArrayData set, Scope scope) {
        DataType own = set.type();
        if (own.matches(type) || (BytesOrder.appliesTo(own) && BytesOrder.appliesTo(type))) {
            return set;
        }
        if (own instanceof NullType) {
            return Gather.nulls(type, set.length(), scope);
        }
        if (!(Promotion.isNumber(own) && Promotion.isNumber(type)) && !Promotion.shareTimeline(own, type)) {
            throw Failures.wrongTypes(List.of(type, own), ACCEPTED);
        }
        Buffer values = scope.allocate(set.length(), Layout.of(type).width()).zeroed();
        BitWriter fits = new BitWriter(scope.allocateBits(set.length()));
        Buffer stored = set.rows(0);
        for (long row = 0; row < set.length(); row++) {
            fits.append(set.isValid(row) && convert(own, stored, type, values, row) ? 1 : 0, 1);
        }
        return ArrayData.of(type, set.length(), fits.finish(), values);
    }

    /// Whether the value fits, in which case it is stored.
    private static boolean convert(DataType from, Buffer in, DataType to, Buffer out, long row) {
        if (from instanceof IntType source && to instanceof IntType target) {
            long value = Lane.of(source).read(in, row);
            out.set(row, target.bits() / Byte.SIZE, value);
            return Lane.of(target).read(out, row) == value && (value >= 0 || source.signed() == target.signed());
        }
        if (from instanceof FloatType(int bits)) {
            double value = Floats.read(in, row, bits / Byte.SIZE);
            if (to instanceof FloatType target) {
                return store(value, target, out, row);
            }
            // Beside a decimal, 9.99 means those digits.
            return Double.isFinite(value)
                    && store(
                            to instanceof DecimalType ? BigDecimal.valueOf(value) : new BigDecimal(value),
                            to,
                            out,
                            row);
        }
        BigDecimal value = new BigDecimal(stored(from, in, row)).multiply(step(from));
        if (to instanceof FloatType target) {
            double nearest = value.doubleValue();
            return (from instanceof DecimalType || new BigDecimal(nearest).compareTo(value) == 0)
                    && store(nearest, target, out, row);
        }
        return store(value, to, out, row);
    }

    private static boolean store(double value, FloatType type, Buffer out, long row) {
        int width = type.bits() / Byte.SIZE;
        out.set(row, width, Floats.toBits(value, width));
        return Double.isNaN(value) || Floats.read(out, row, width) == value;
    }

    private static boolean store(BigDecimal value, DataType type, Buffer out, long row) {
        BigDecimal[] steps = value.divideAndRemainder(step(type));
        BigInteger whole = steps[0].toBigInteger();
        int width = Layout.of(type).width();
        if (steps[1].signum() != 0 || whole.bitLength() > width * Byte.SIZE) {
            return false;
        }
        out.setBytes(row * width, Arrays.copyOf(WideIntegers.toBytes(whole, width + 1), width));
        return stored(type, out, row).equals(whole);
    }

    private static BigInteger stored(DataType type, Buffer values, long row) {
        return type instanceof IntType integer && !integer.signed()
                ? WideIntegers.unsigned(Lane.of(integer).read(values, row))
                : WideIntegers.read(values, row, Layout.of(type).width());
    }

    /// What a stored 1 is worth; for a temporal type, in nanoseconds.
    private static BigDecimal step(DataType type) {
        return switch (type) {
            case IntType _ -> BigDecimal.ONE;
            case DecimalType decimal -> BigDecimal.valueOf(1, decimal.scale());
            default -> BigDecimal.valueOf(Promotion.ticksFactor(type, TimeUnit.NANOSECOND));
        };
    }
}
