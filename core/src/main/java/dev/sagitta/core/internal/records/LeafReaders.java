package dev.sagitta.core.internal.records;

import dev.sagitta.array.Array;
import dev.sagitta.array.BinaryArray;
import dev.sagitta.array.Bool8Array;
import dev.sagitta.array.BooleanArray;
import dev.sagitta.array.DateArray;
import dev.sagitta.array.DurationArray;
import dev.sagitta.array.Interval;
import dev.sagitta.array.IntervalArray;
import dev.sagitta.array.NumericArray;
import dev.sagitta.array.StringArray;
import dev.sagitta.array.TimeArray;
import dev.sagitta.array.TimestampArray;
import dev.sagitta.array.TimestampWithOffsetArray;
import dev.sagitta.array.UuidArray;
import dev.sagitta.core.TypeException;
import dev.sagitta.core.ValueException;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Floats;
import dev.sagitta.core.internal.data.Handles;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.text.Widths;
import dev.sagitta.core.internal.values.Numbers;
import dev.sagitta.type.DataType;
import dev.sagitta.type.DecimalType;
import dev.sagitta.type.FloatType;
import dev.sagitta.type.IntType;
import dev.sagitta.type.TimestampType;
import dev.sagitta.type.Types;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.Period;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/// Reads rows that are not null as single Java values, converting only where nothing is lost.
final class LeafReaders {
    private static final Function<Object, Object> SAME = Function.identity();

    private LeafReaders() {}

    /// Null unless the array's own type converts to the class.
    static @Nullable Reader of(JavaType.Leaf leaf, ArrayData data) {
        Reader unboxed = unboxed(leaf, data);
        if (unboxed != null) {
            return unboxed;
        }
        Array array = Handles.borrowed(data);
        Function<Object, Object> conversion = conversion(array, leaf);
        if (conversion == null) {
            return null;
        }
        return row -> {
            try {
                Object value = array.getObject(row);
                return value == null ? null : conversion.apply(value);
            } catch (ValueException | ArithmeticException | DateTimeException | IllegalArgumentException _) {
                throw new ValueException(Readers.shown(data, row) + " does not fit " + describe(leaf.type()));
            }
        };
    }

    /// A reader for a primitive that holds every value of the array's type.
    private static @Nullable Reader unboxed(JavaType.Leaf leaf, ArrayData data) {
        DataType wanted = leaf.type().isPrimitive() ? TypeChoice.usual(leaf) : null;
        if (data.type() instanceof IntType(int bits, boolean signed)
                && wanted instanceof IntType target
                && (signed ? bits <= target.bits() : bits < target.bits())
                && target.bits() >= Integer.SIZE) {
            return new Integers(data.rows(0), bits / Byte.SIZE, signed, target.bits() == Long.SIZE);
        }
        if (data.type() instanceof FloatType(int bits) && wanted instanceof FloatType target && bits <= target.bits()) {
            return new Reals(data.rows(0), bits / Byte.SIZE, target.bits() == Double.SIZE);
        }
        return null;
    }

    private static @Nullable Function<Object, Object> conversion(Array array, JavaType.Leaf leaf) {
        Class<?> target = leaf.boxed();
        return switch (array) {
            case NumericArray<?, ?> _ -> number(leaf);
            case StringArray _ -> text(target);
            case TimestampArray times -> timestamp(times.type(), target);
            case TimestampWithOffsetArray _ -> moment(target, null);
            case IntervalArray _ when target == Period.class -> value -> period((Interval) value);
            case BinaryArray _
            when target == UUID.class && array.type().equals(Types.uuid().storage()) ->
                value -> uuid(ByteBuffer.wrap((byte[]) value));
            case BooleanArray _, Bool8Array _ -> target == Boolean.class ? SAME : null;
            case BinaryArray _ -> target == byte[].class ? SAME : null;
            case UuidArray _ -> target == UUID.class ? SAME : target == String.class ? Object::toString : null;
            case DateArray _ -> target == LocalDate.class ? SAME : null;
            case TimeArray _ -> target == LocalTime.class ? SAME : null;
            case DurationArray _ -> target == Duration.class ? SAME : null;
            case IntervalArray _ -> target == Interval.class ? SAME : null;
            default -> null;
        };
    }

    private static @Nullable Function<Object, Object> number(JavaType.Leaf leaf) {
        return switch (TypeChoice.usual(leaf)) {
            case IntType type -> value -> boxed(Numbers.toInteger((Number) value, type), type.bits());
            case FloatType(int bits) ->
                value -> {
                    Number number = (Number) value;
                    return exactly(
                            number, bits == Float.SIZE ? (Number) number.floatValue() : (Number) number.doubleValue());
                };
            case DecimalType _
            when leaf.type() == BigInteger.class ->
                value -> Numbers.toDecimal((Number) value).toBigIntegerExact();
            case DecimalType _ -> value -> Numbers.toDecimal((Number) value);
            case null, default -> null;
        };
    }

    private static Object boxed(long value, int bits) {
        return switch (bits) {
            case 8 -> (byte) value;
            case 16 -> (short) value;
            case 32 -> (int) value;
            default -> value;
        };
    }

    /// A decimal is kept by the float that prints as its digits.
    private static Number exactly(Number value, Number rounded) {
        boolean kept = (value instanceof Double || value instanceof Float)
                ? Double.compare(value.doubleValue(), rounded.doubleValue()) == 0
                : Numbers.toDecimal(value).compareTo(Numbers.toDecimal(rounded)) == 0;
        if (!kept) {
            throw new ArithmeticException();
        }
        return rounded;
    }

    private static @Nullable Function<Object, Object> text(Class<?> target) {
        if (target.isEnum()) {
            Map<Object, Object> constants = new HashMap<>();
            for (Object constant : target.getEnumConstants()) {
                constants.put(((Enum<?>) constant).name(), constant);
            }
            return value -> require(constants.get(value));
        }
        if (target == Character.class) {
            return value ->
                    require(value.toString().length() == 1 ? value.toString().charAt(0) : null);
        }
        if (target == UUID.class) {
            return value -> require(value.toString().length() == 36 ? UUID.fromString(value.toString()) : null);
        }
        return target == String.class ? SAME : null;
    }

    private static @Nullable Function<Object, Object> timestamp(TimestampType type, Class<?> target) {
        String zone = type.zone();
        if (zone == null || target == Instant.class) {
            return (zone == null ? target == LocalDateTime.class : target == Instant.class) ? SAME : null;
        }
        try {
            return moment(target, zone.equals("UTC") ? ZoneOffset.UTC : ZoneId.of(zone));
        } catch (DateTimeException _) {
            throw new TypeException("the time zone \"" + zone + "\" is unknown; use Instant");
        }
    }

    /// From instants in this zone, or without one from `OffsetDateTime`s.
    private static @Nullable Function<Object, Object> moment(Class<?> target, @Nullable ZoneId zone) {
        Function<Object, ZonedDateTime> zoned = zone == null
                ? value -> ((OffsetDateTime) value).toZonedDateTime()
                : value -> ((Instant) value).atZone(zone);
        if (target == Instant.class) {
            return zoned.andThen(ZonedDateTime::toInstant);
        }
        if (target == OffsetDateTime.class) {
            return zoned.andThen(ZonedDateTime::toOffsetDateTime);
        }
        return target == ZonedDateTime.class ? zoned::apply : null;
    }

    private static Object period(Interval interval) {
        return require(interval.nanos() == 0 ? interval.period().normalized() : null);
    }

    private static UUID uuid(ByteBuffer bytes) {
        return new UUID(bytes.getLong(0), bytes.getLong(Long.BYTES));
    }

    private static Object require(@Nullable Object converted) {
        if (converted == null) {
            throw new IllegalArgumentException();
        }
        return converted;
    }

    private static String describe(Class<?> type) {
        return type.isEnum()
                ? type.getSimpleName() + " " + Widths.cut(Arrays.toString(type.getEnumConstants()), 100)
                : type.getSimpleName();
    }

    private record Integers(Buffer values, int width, boolean signed, boolean asLong) implements Reader {
        @Override
        public Object get(long row) {
            return boxed(getLong(row), asLong ? Long.SIZE : Integer.SIZE);
        }

        @Override
        public long getLong(long row) {
            return signed ? values.getSigned(row, width) : values.getUnsigned(row, width);
        }
    }

    private record Reals(Buffer values, int width, boolean asDouble) implements Reader {
        @Override
        public Object get(long row) {
            return asDouble ? (Object) getDouble(row) : (Object) (float) getDouble(row);
        }

        @Override
        public double getDouble(long row) {
            return Floats.read(values, row, width);
        }
    }
}
