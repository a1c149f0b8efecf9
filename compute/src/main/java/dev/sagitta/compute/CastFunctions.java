package dev.sagitta.compute;

import dev.sagitta.array.Array;
import dev.sagitta.array.Datum;
import dev.sagitta.compute.internal.Calls;
import dev.sagitta.compute.internal.cast.TableCast;
import dev.sagitta.compute.internal.function.Call;
import dev.sagitta.compute.internal.function.Registry;
import dev.sagitta.core.internal.data.Chunks;
import dev.sagitta.core.internal.data.Handles;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.table.RecordBatch;
import dev.sagitta.table.Table;
import dev.sagitta.type.DataType;
import dev.sagitta.type.Schema;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// The part of [Compute] for casts.
abstract class CastFunctions extends ArrayFunctions {
    /// The values as another type. Overflow and loss are refused, unless the option `safe` is false.
    public static Array cast(Array values, DataType type, Option... options) {
        return Calls.typed("cast", options, values, type);
    }

    /// The values as another type. Overflow and loss are refused, unless the option `safe` is false.
    public static <D extends Datum> D cast(D values, DataType type, Option... options) {
        return Calls.typed("cast", options, values, type);
    }

    /// Each column as the field of its name in `schema`.
    public static Table cast(Table table, Schema schema, Option... options) {
        return Calls.within("cast", scope -> Handles.table(schema, rows(table, schema, options, scope)));
    }

    /// Each column as the field of its name in `schema`.
    public static RecordBatch cast(RecordBatch batch, Schema schema, Option... options) {
        return Calls.within(
                "cast",
                scope -> Handles.batch(
                        schema,
                        batch.metadata(),
                        rows(batch, schema, options, scope).combine(scope)));
    }

    private static Chunks rows(Object rows, Schema schema, Option[] options, Scope scope) {
        List<@Nullable Object> given = new ArrayList<>(List.of(rows, schema.toStruct()));
        Collections.addAll(given, options);
        Call call = Call.of(Registry.find("cast"), given, scope);
        return TableCast.apply(call.column(0), schema, call.options().flag("safe"), scope);
    }
}
