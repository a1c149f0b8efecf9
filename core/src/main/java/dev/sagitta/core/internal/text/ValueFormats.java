package dev.sagitta.core.internal.text;

import dev.sagitta.array.Array;
import dev.sagitta.array.Bool8Array;
import dev.sagitta.array.TimestampWithOffsetArray;
import dev.sagitta.array.UuidArray;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Handles;
import dev.sagitta.core.internal.data.Runs;
import dev.sagitta.core.internal.data.Unions;
import dev.sagitta.type.BinaryType;
import dev.sagitta.type.BooleanType;
import dev.sagitta.type.DataType;
import dev.sagitta.type.DateType;
import dev.sagitta.type.DecimalType;
import dev.sagitta.type.DictionaryType;
import dev.sagitta.type.DurationType;
import dev.sagitta.type.ExtensionType;
import dev.sagitta.type.FixedSizeBinaryType;
import dev.sagitta.type.FixedSizeListType;
import dev.sagitta.type.FloatType;
import dev.sagitta.type.IntType;
import dev.sagitta.type.IntervalType;
import dev.sagitta.type.ListType;
import dev.sagitta.type.MapType;
import dev.sagitta.type.NullType;
import dev.sagitta.type.RunEndType;
import dev.sagitta.type.StringType;
import dev.sagitta.type.StructType;
import dev.sagitta.type.TimeType;
import dev.sagitta.type.TimestampType;
import dev.sagitta.type.UnionType;
import java.util.List;
import java.util.function.LongUnaryOperator;

/// How each type is written. A format reads the array's memory, so it is valid while a scope holds that.
public final class ValueFormats {
    private ValueFormats() {}

    /// For cells of a table, where strings have quotes only if they need them.
    public static ValueFormat cells(ArrayData data) {
        return of(data, false);
    }

    /// For elements and messages, where strings always have quotes.
    public static ValueFormat literals(ArrayData data) {
        return of(data, true);
    }

    /// Whether the type's values line up on the right.
    static boolean isNumeric(DataType type) {
        return switch (type) {
            case IntType _, FloatType _, DecimalType _ -> true;
            case DictionaryType dictionary -> isNumeric(dictionary.values());
            case RunEndType runs -> isNumeric(runs.values().type());
            default -> false;
        };
    }

    private static ValueFormat of(ArrayData data, boolean quoted) {
        ValueFormat present = present(data, quoted);
        if (data.validity() == null) {
            return present;
        }
        return (row, out) -> {
            if (data.isValid(row)) {
                present.write(row, out);
            } else {
                out.append("null");
            }
        };
    }

    private static ValueFormat present(ArrayData data, boolean quoted) {
        return switch (data.type()) {
            case NullType _ -> (_, out) -> out.append("null");
            case BooleanType _ -> (row, out) -> out.append(data.bits().get(row) ? "true" : "false");
            case IntType type -> NumberFormats.integers(data, type.signed());
            case FloatType _ -> NumberFormats.floats(data, FloatNotation.READABLE);
            case DecimalType type -> NumberFormats.decimals(data, type);
            case DateType type -> TemporalFormats.dates(data, type);
            case TimeType type -> TemporalFormats.times(data, type);
            case TimestampType type -> TemporalFormats.timestamps(data, type);
            case DurationType _, IntervalType _ -> objects(data);
            case StringType _ -> (row, out) -> out.appendString(data.bytes(row), quoted);
            case BinaryType _, FixedSizeBinaryType _ ->
                (row, out) -> out.append('0').append('x').appendHex(data.bytes(row));
            case ListType _, FixedSizeListType _ -> elements(data, '[', literals(data.child(0)), ']');
            case MapType _ -> elements(data, '{', entries(data.child(0)), '}');
            case StructType type -> structs(data, type);
            case UnionType _ -> unions(data);
            case DictionaryType _ -> at(data::index, of(data.dictionary(), quoted));
            case RunEndType _ -> at(row -> Runs.find(data, row), of(data.child(1), quoted));
            case ExtensionType type -> extension(data, type, quoted);
        };
    }

    private static ValueFormat at(LongUnaryOperator position, ValueFormat values) {
        return (row, out) -> values.write(position.applyAsLong(row), out);
    }

    private static ValueFormat elements(ArrayData lists, char open, ValueFormat element, char close) {
        return (row, out) -> {
            out.append(open);
            long start = lists.start(row);
            for (long i = 0, size = lists.size(row); i < size && !out.isFull(); i++) {
                element.write(start + i, i == 0 ? out : out.append(',').append(' '));
            }
            out.append(close);
        };
    }

    private static ValueFormat entries(ArrayData pairs) {
        ValueFormat keys = literals(pairs.field(0));
        ValueFormat values = literals(pairs.field(1));
        return (row, out) -> {
            keys.write(row, out);
            values.write(row, out.append(':').append(' '));
        };
    }

    private static ValueFormat structs(ArrayData data, StructType type) {
        String[] labels = new String[type.fields().size()];
        ValueFormat[] fields = new ValueFormat[labels.length];
        for (int i = 0; i < labels.length; i++) {
            labels[i] = (i == 0 ? "" : ", ") + Escapes.cell(type.fields().get(i).name()) + ": ";
            fields[i] = literals(data.field(i));
        }
        return (row, out) -> {
            out.append('{');
            for (int i = 0; i < fields.length && !out.isFull(); i++) {
                fields[i].write(row, out.append(labels[i]));
            }
            out.append('}');
        };
    }

    private static ValueFormat unions(ArrayData data) {
        Unions union = new Unions(data);
        List<ValueFormat> children =
                data.children().stream().map(ValueFormats::literals).toList();
        return (row, out) -> children.get(union.child(row)).write(union.position(row), out);
    }

    private static ValueFormat objects(ArrayData data) {
        Array array = Handles.borrowed(data);
        return (row, out) -> out.append(String.valueOf(array.getObject(row)));
    }

    private static ValueFormat extension(ArrayData data, ExtensionType type, boolean quoted) {
        ValueFormat storage = present(data.withType(type.storage()), quoted);
        return switch (Handles.borrowed(data)) {
            case UuidArray _, Bool8Array _ -> objects(data);
            case TimestampWithOffsetArray times -> TemporalFormats.withOffsets(times, storage);
            default -> storage;
        };
    }
}
