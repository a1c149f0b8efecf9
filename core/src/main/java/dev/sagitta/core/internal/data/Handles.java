package dev.sagitta.core.internal.data;

import dev.sagitta.array.Array;
import dev.sagitta.array.ChunkedArray;
import dev.sagitta.array.Column;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.core.internal.memory.Tenure;
import dev.sagitta.table.RecordBatch;
import dev.sagitta.table.Table;
import dev.sagitta.type.Metadata;
import dev.sagitta.type.Schema;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;

/// Turns content into the handles that users hold, whose constructors are not public.
///
/// Each result takes references of its own, so the content must be held by some scope during the call.
public final class Handles {
    private static final MethodHandle ARRAY = factory(Array.class, ArrayData.class);
    private static final MethodHandle CHUNKED = factory(ChunkedArray.class, Chunks.class);
    private static final MethodHandle BATCH = factory(RecordBatch.class, Schema.class, Metadata.class, ArrayData.class);
    private static final MethodHandle TABLE = factory(Table.class, Schema.class, Chunks.class);

    private Handles() {}

    public static Array array(ArrayData data) {
        return array(data, Tenure.owning(data));
    }

    public static Array array(ArrayData data, Tenure tenure) {
        try {
            return (Array) ARRAY.invokeExact(data, tenure);
        } catch (Throwable e) {
            throw unchecked(e);
        }
    }

    /// An array that takes no references and needs no closing, for use while the caller holds the data.
    public static Array borrowed(ArrayData data) {
        return array(data, new Tenure(Scope.open(), true));
    }

    public static ChunkedArray chunked(Chunks chunks) {
        return chunked(chunks, Tenure.owning(chunks));
    }

    public static ChunkedArray chunked(Chunks chunks, Tenure tenure) {
        try {
            return (ChunkedArray) CHUNKED.invokeExact(chunks, tenure);
        } catch (Throwable e) {
            throw unchecked(e);
        }
    }

    /// `rows` is a struct of the schema's fields, without nulls of its own.
    public static RecordBatch batch(Schema schema, Metadata metadata, ArrayData rows) {
        try {
            return (RecordBatch) BATCH.invokeExact(schema, metadata, rows, Tenure.owning(rows));
        } catch (Throwable e) {
            throw unchecked(e);
        }
    }

    /// Each chunk of `rows` is one batch.
    public static Table table(Schema schema, Chunks rows) {
        try {
            return (Table) TABLE.invokeExact(schema, rows, Tenure.owning(rows));
        } catch (Throwable e) {
            throw unchecked(e);
        }
    }

    /// Pins an array or a chunked array as chunks.
    public static Chunks pin(Column column, Scope scope) {
        return switch (column) {
            case Array array -> Chunks.of(scope.pin(array));
            case ChunkedArray chunked -> scope.pin(chunked);
        };
    }

    /// The static method `wrap` of `handle`, which takes these parameters and then a tenure.
    private static MethodHandle factory(Class<?> handle, Class<?>... parameters) {
        try {
            MethodType type = MethodType.methodType(handle, parameters).appendParameterTypes(Tenure.class);
            return MethodHandles.privateLookupIn(handle, MethodHandles.lookup()).findStatic(handle, "wrap", type);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(e.getMessage(), e);
        }
    }

    private static RuntimeException unchecked(Throwable e) {
        if (e instanceof Error error) {
            throw error;
        }
        return (RuntimeException) e;
    }
}
