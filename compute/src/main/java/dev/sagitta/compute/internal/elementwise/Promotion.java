package dev.sagitta.compute.internal.elementwise;

import static java.util.Objects.requireNonNull;

import dev.sagitta.compute.internal.cast.Widening;
import dev.sagitta.type.DataType;
import dev.sagitta.type.DateType;
import dev.sagitta.type.DecimalType;
import dev.sagitta.type.DurationType;
import dev.sagitta.type.FloatType;
import dev.sagitta.type.IntType;
import dev.sagitta.type.TimeType;
import dev.sagitta.type.TimeUnit;
import dev.sagitta.type.TimestampType;
import dev.sagitta.type.Types;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/// The type in which two arguments meet.
public final class Promotion {
    private Promotion() {}

    public static boolean isNumber(DataType type) {
        return type instanceof IntType || type instanceof FloatType || type instanceof DecimalType;
    }

    /// Whether these numbers meet as decimals: one is a decimal, and neither is a float.
    public static boolean meetAsDecimals(DataType left, DataType right) {
        return (left instanceof DecimalType || right instanceof DecimalType)
                && !(left instanceof FloatType || right instanceof FloatType);
    }

    /// For numbers that do not meet as decimals: the widest float, or else an integer that holds both where one does.
    public static DataType ofNumbers(DataType left, DataType right) {
        if (left instanceof IntType a && right instanceof IntType b) {
            int bits = a.signed() == b.signed() ? Math.max(a.bits(), b.bits()) : Math.max(signedBits(a), signedBits(b));
            return new IntType(Math.min(bits, Long.SIZE), a.signed() || b.signed());
        }
        return new FloatType(Math.max(floatBits(left, right), floatBits(right, left)));
    }

    /// The kernel for the arguments' common type, after their conversions to it. Null unless all are integers.
    public static @Nullable Kernel onIntegers(
            List<ElementFunction.Argument> arguments, Function<IntType, Kernel> kernel) {
        if (!(arguments.getFirst().type() instanceof IntType left
                && arguments.getLast().type() instanceof IntType right)) {
            return null;
        }
        IntType type = (IntType) ofNumbers(left, right);
        return kernel.apply(type).after(Widening.ofNumber(left, type), Widening.ofNumber(right, type));
    }

    /// An integer or decimal type as a decimal.
    public static DecimalType asDecimal(DataType type) {
        if (type instanceof IntType integer) {
            return Types.decimal(
                    integer.equals(Types.uint64())
                            ? 20
                            : Long.toString(integer.maxValue()).length(),
                    0);
        }
        return (DecimalType) type;
    }

    /// A decimal that holds both, or with `carry` their sum, as far as 76 digits go.
    public static DecimalType ofDecimals(DecimalType left, DecimalType right, int carry) {
        int scale = Math.max(left.scale(), right.scale());
        int whole = Math.max(left.precision() - left.scale(), right.precision() - right.scale());
        return decimal(whole + carry + scale, scale, left, right);
    }

    /// A decimal of at least 128 bits that is no narrower than either argument, with at most 76 digits.
    public static DecimalType decimal(int precision, int scale, DecimalType left, DecimalType right) {
        DecimalType type = Types.decimal(Math.clamp(precision, 1, DecimalType.maxPrecision(256)), scale);
        return new DecimalType(type.precision(), scale, Math.max(type.bits(), Math.max(left.bits(), right.bits())));
    }

    /// The type of a total: as many digits as 128 bits hold, or 256 for a decimal that wide.
    public static DecimalType widest(DecimalType type) {
        return Types.decimal(DecimalType.maxPrecision(Math.max(128, type.bits())), type.scale());
    }

    /// The unit of a temporal type, in which a `date32` counts as seconds; otherwise null.
    public static @Nullable TimeUnit unitOf(DataType type) {
        return switch (type) {
            case DateType date -> date.perDay() == 1 ? TimeUnit.SECOND : TimeUnit.MILLISECOND;
            case TimeType time -> time.unit();
            case TimestampType timestamp -> timestamp.unit();
            case DurationType duration -> duration.unit();
            default -> null;
        };
    }

    /// The finer unit of two temporal types.
    public static TimeUnit finerUnit(DataType left, DataType right) {
        return Collections.max(List.of(requireNonNull(unitOf(left)), requireNonNull(unitOf(right))));
    }

    /// How many of `unit` make one of a temporal type's own counts.
    public static long ticksFactor(DataType type, TimeUnit unit) {
        return type instanceof DateType date
                ? unit.perDay() / date.perDay()
                : unit.perSecond() / requireNonNull(unitOf(type)).perSecond();
    }

    /// Whether both count from one origin: two durations, two times of day, two instants or two calendar readings.
    public static boolean shareTimeline(DataType left, DataType right) {
        return switch (left) {
            case DurationType _ -> right instanceof DurationType;
            case TimeType _ -> right instanceof TimeType;
            case DateType _, TimestampType _ ->
                (right instanceof DateType || right instanceof TimestampType) && isInstant(left) == isInstant(right);
            default -> false;
        };
    }

    private static boolean isInstant(DataType type) {
        return type instanceof TimestampType timestamp && timestamp.zone() != null;
    }

    private static int signedBits(IntType type) {
        return type.signed() ? type.bits() : 2 * type.bits();
    }

    /// The float that `type` asks for. Half precision holds so few integers that they ask for single.
    private static int floatBits(DataType type, DataType other) {
        return switch (type) {
            case FloatType real -> real.bits();
            case IntType _ when other instanceof FloatType -> Float.SIZE;
            default -> Double.SIZE;
        };
    }
}
