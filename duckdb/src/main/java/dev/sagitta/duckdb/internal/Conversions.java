package dev.sagitta.duckdb.internal;

import dev.sagitta.adbc.internal.Resources;
import dev.sagitta.array.Array;
import dev.sagitta.compute.Compute;
import dev.sagitta.core.TypeException;
import dev.sagitta.core.internal.data.Gather;
import dev.sagitta.core.internal.data.Handles;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.table.BatchStream;
import dev.sagitta.table.RecordBatch;
import dev.sagitta.type.DataType;
import dev.sagitta.type.DecimalType;
import dev.sagitta.type.DictionaryType;
import dev.sagitta.type.DurationType;
import dev.sagitta.type.ExtensionType;
import dev.sagitta.type.Field;
import dev.sagitta.type.FixedSizeListType;
import dev.sagitta.type.FloatType;
import dev.sagitta.type.IntervalType;
import dev.sagitta.type.ListType;
import dev.sagitta.type.MapType;
import dev.sagitta.type.RunEndType;
import dev.sagitta.type.Schema;
import dev.sagitta.type.StructType;
import dev.sagitta.type.TimeUnit;
import dev.sagitta.type.Types;
import dev.sagitta.type.UnionType;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/// Converts the columns that DuckDB cannot read as they are, or reads wrongly.
public final class Conversions {
    static final int MOST_DIGITS = 38;

    private Conversions() {}

    static Schema schema(Schema schema) {
        return Schema.of(schema.fields().stream().map(Conversions::field).toList());
    }

    /// The stream stays open when the result is closed.
    public static BatchStream stream(BatchStream rows) {
        Schema readable = schema(rows.schema());
        return BatchStream.generate(readable, () -> {
            try (RecordBatch given = rows.next()) {
                return given == null ? null : batch(given, readable);
            }
        });
    }

    static RecordBatch batch(RecordBatch batch, Schema readable) {
        try (Resources casts = new Resources()) {
            List<Array> columns = new ArrayList<>();
            for (Array column : batch.columns()) {
                DataType type = readable.field(columns.size()).type();
                try (Array cast = cast(column, type)) {
                    Array ready = hasStructInStruct(type) ? withoutOffsets(cast) : cast.retain();
                    casts.onClose(ready::close);
                    columns.add(ready);
                }
            }
            return RecordBatch.of(readable, columns);
        }
    }

    /// DuckDB applies only the nearest struct's offset to a field, and would read the wrong rows.
    private static Array withoutOffsets(Array column) {
        try (Scope scope = Scope.open()) {
            return Handles.array(Gather.concatenate(column.type(), List.of(scope.pin(column)), scope));
        }
    }

    private static boolean hasStructInStruct(DataType type) {
        return type.storage().children().stream()
                .map(Field::type)
                .anyMatch(child -> (hasFields(type) && hasFields(child)) || hasStructInStruct(child));
    }

    private static boolean hasFields(DataType type) {
        return type.storage() instanceof StructType || type.storage() instanceof UnionType;
    }

    private static Array cast(Array column, DataType type) {
        if (column.type().equals(type)) {
            return column.retain();
        }
        // There is no cast between the kinds of interval.
        return hasDayTime(column.type()) ? Array.from(type, column.toList()) : Compute.cast(column, type);
    }

    private static boolean hasDayTime(DataType type) {
        return switch (type.storage()) {
            case IntervalType span -> span.unit() == IntervalType.Unit.DAY_TIME;
            case DictionaryType dictionary -> hasDayTime(dictionary.values());
            case DataType other -> other.children().stream().anyMatch(child -> hasDayTime(child.type()));
        };
    }

    private static Field field(Field field) {
        try {
            return field.withType(type(field.type()));
        } catch (TypeException e) {
            throw e.at("column \"" + field.name() + "\"");
        }
    }

    private static DataType type(DataType type) {
        return switch (type) {
            case ExtensionType extension -> {
                DataType storage = type(extension.storage());
                yield storage.equals(extension.storage()) ? extension : storage;
            }
            case FloatType floats when floats.bits() < Float.SIZE -> Types.float32();
            case DecimalType decimal -> decimal(decimal);
            // The cast fails where DuckDB would drop digits without a word.
            case DurationType span when span.unit() == TimeUnit.NANOSECOND -> Types.duration(TimeUnit.MICROSECOND);
            // DuckDB takes its two halves for one number.
            case IntervalType span
            when span.unit() == IntervalType.Unit.DAY_TIME -> Types.interval(IntervalType.Unit.MONTH_DAY_NANO);
            // DuckDB would convert all the entries or runs anew for every 2,048 rows.
            case DictionaryType dictionary -> type(dictionary.values());
            case RunEndType runs -> type(runs.values().type());
            case ListType list -> new ListType(field(list.element()), list.kind());
            case FixedSizeListType list -> new FixedSizeListType(field(list.element()), list.size());
            case MapType map -> new MapType(field(map.entries()), map.keysSorted());
            case StructType struct ->
                new StructType(struct.fields().stream().map(Conversions::field).toList());
            case UnionType union when !isPlain(union) -> throw unsupported(type);
            default -> type;
        };
    }

    private static boolean isPlain(UnionType union) {
        return union.mode() == UnionType.Mode.SPARSE
                && IntStream.range(0, union.fields().size())
                        .allMatch(index -> union.typeIds().get(index) == index)
                && union.fields().stream().allMatch(member -> field(member).equals(member));
    }

    private static DataType decimal(DecimalType type) {
        int scale = Math.max(type.scale(), 0);
        int digits = Math.max(type.precision() - type.scale(), 0) + scale;
        if (digits > MOST_DIGITS) {
            throw unsupported(type);
        }
        return type.bits() <= 128 && scale == type.scale() && digits == type.precision()
                ? type
                : Types.decimal128(digits, scale);
    }

    private static TypeException unsupported(DataType type) {
        return new TypeException("DuckDB has no type for " + type + "; cast or drop the column");
    }
}
