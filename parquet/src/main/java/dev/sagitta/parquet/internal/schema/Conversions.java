package dev.sagitta.parquet.internal.schema;

import dev.sagitta.compute.internal.cast.Casts;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Chunks;
import dev.sagitta.core.internal.data.Gather;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.parquet.internal.encoding.Flags;
import dev.sagitta.parquet.internal.format.Physical;
import dev.sagitta.type.BooleanType;
import dev.sagitta.type.DataType;
import dev.sagitta.type.DateType;
import dev.sagitta.type.DecimalType;
import dev.sagitta.type.DurationType;
import dev.sagitta.type.IntType;
import dev.sagitta.type.IntervalType;
import dev.sagitta.type.NullType;
import dev.sagitta.type.TimeType;
import dev.sagitta.type.TimestampType;
import dev.sagitta.type.Types;

/// Turns a leaf's decoded values into Arrow's, and back.
public final class Conversions {
    private Conversions() {}

    /// Gives values of the leaf's raw type their meaning, as a plain type that its stored one can stand for.
    ///
    /// @param truncates whether a timestamp may lose digits that its unit has no room for
    public static ArrayData toArrow(ArrayData raw, Leaf leaf, DataType type, boolean truncates, Scope scope) {
        DataType stored = leaf.stored().storage();
        ArrayData values = switch (stored) {
            case NullType _ -> Gather.nulls(stored, raw.length(), scope);
            case BooleanType _ -> ArrayData.of(stored, raw.length(), raw.validity(), Flags.toBits(raw.rows(0), scope));
            case DecimalType decimal
            when leaf.physical() == Physical.INT32 || leaf.physical() == Physical.INT64 ->
                cast(raw.withType(narrowed(decimal, leaf)), type.storage(), false, scope);
            case DecimalType decimal -> BigEndian.toDecimals(raw, decimal, scope);
            case TimestampType time
            when leaf.width() > Long.BYTES ->
                WideTimes.toTimestamps(raw, time, leaf.physical() == Physical.INT96, truncates, scope);
            case IntervalType _ -> WideTimes.toIntervals(raw, scope);
            // Some writers extend an unsigned value by its highest bit.
            case IntType integer
            when integer.bits() < Integer.SIZE -> cast(raw.withType(Types.int32()), stored, integer.signed(), scope);
            default -> raw.withType(stored);
        };
        return restore(values, type, scope);
    }

    /// An array as a type that holds the same values, such as one with wider offsets, or an extension.
    public static ArrayData restore(ArrayData values, DataType type, Scope scope) {
        DataType wanted = type.storage();
        if (values.type() instanceof TimestampType own && wanted instanceof TimestampType time) {
            return cast(values.withType(Types.timestamp(own.unit())), Types.timestamp(time.unit()), true, scope)
                    .withType(type);
        }
        return (wanted instanceof DurationType ? values : cast(values, wanted, true, scope)).withType(type);
    }

    /// Plain values as a type that has the leaf's order and, except for wide decimals, its physical form.
    public static ArrayData toOrdered(ArrayData given, Leaf leaf, Scope scope) {
        ArrayData values = given.withType(given.type().storage());
        DataType stored = leaf.stored().storage();
        return switch (values.type()) {
            case DecimalType decimal
            when leaf.physical() != Physical.FIXED_LEN_BYTE_ARRAY ->
                cast(values, narrowed(decimal, leaf), false, scope);
            case IntType integer when integer.bits() < Integer.SIZE -> cast(values, Types.int32(), true, scope);
            case DateType _, TimeType _, TimestampType _ -> restore(values, stored, scope);
            default -> values;
        };
    }

    /// What [#toOrdered] gave, as its plain encoding has it.
    public static ArrayData toPhysical(ArrayData ordered, Leaf leaf, Scope scope) {
        return ordered.type() instanceof DecimalType && leaf.physical() == Physical.FIXED_LEN_BYTE_ARRAY
                ? BigEndian.fromDecimals(ordered, leaf.width(), scope)
                : ordered;
    }

    private static DecimalType narrowed(DecimalType type, Leaf leaf) {
        int bits = leaf.width() * Byte.SIZE;
        return new DecimalType(Math.min(type.precision(), DecimalType.maxPrecision(bits)), type.scale(), bits);
    }

    private static ArrayData cast(ArrayData values, DataType type, boolean safe, Scope scope) {
        return values.type().equals(type)
                ? values
                : Casts.apply(Chunks.of(values), type, safe, scope).combine(scope);
    }
}
