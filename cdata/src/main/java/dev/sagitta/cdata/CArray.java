package dev.sagitta.cdata;

import dev.sagitta.array.Array;
import dev.sagitta.cdata.internal.ArrayExport;
import dev.sagitta.cdata.internal.ArrayImport;
import dev.sagitta.cdata.internal.Devices;
import dev.sagitta.cdata.internal.Struct;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Handles;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Handle;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.table.RecordBatch;
import dev.sagitta.type.DataType;
import dev.sagitta.type.Metadata;
import dev.sagitta.type.Schema;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Supplier;

/// An `ArrowArray` or `ArrowDeviceArray`: the buffers of an array or a batch, whose type goes in a [CSchema].
///
/// ```java
/// try (CSchema schema = CSchema.of(batch.schema()); CArray array = CArray.of(batch)) {
///     consume.invoke(schema.segment(), array.segment());
/// }
/// ```
///
/// Nothing is copied, and memory lives until both sides are done with it. What is taken gets only the checks whose cost
/// does not grow with its rows; call `validate()` on data from a producer that you doubt.
public final class CArray extends CStruct {
    private CArray(Struct kind) {
        super(kind);
    }

    private CArray(Struct kind, long address) {
        super(kind, address);
    }

    /// An empty one, for the other side to fill.
    public static CArray allocate() {
        return new CArray(Struct.ARRAY);
    }

    /// The other side's struct. A wrong address crashes the JVM.
    public static CArray at(long address) {
        return new CArray(Struct.ARRAY, address);
    }

    /// An empty `ArrowDeviceArray`. Only the CPU's memory can be taken from one.
    public static CArray allocateDevice() {
        return new CArray(Struct.DEVICE_ARRAY);
    }

    /// The other side's `ArrowDeviceArray`.
    public static CArray deviceAt(long address) {
        return new CArray(Struct.DEVICE_ARRAY, address);
    }

    public static CArray of(Array array) {
        return filled(allocate(), struct -> struct.put(array));
    }

    public static CArray of(RecordBatch batch) {
        return filled(allocate(), struct -> struct.put(batch));
    }

    /// The array stays yours, and may be closed at once.
    public void put(Array array) {
        put(array, ArrayExport::array);
    }

    /// The batch stays yours, and may be closed at once.
    public void put(RecordBatch batch) {
        put(batch, ArrayExport::batch);
    }

    /// The producer's memory is released once all that shares it is closed, or at once after a failure.
    public Array takeArray(DataType type) {
        return take((struct, scope) -> Handles.array(ArrayImport.array(struct, type, scope)));
    }

    /// As [#takeArray(DataType)], and takes the type too.
    public Array takeArray(CSchema type) {
        return takeArray(typed(type::takeField).type());
    }

    /// As [#takeArray(DataType)], for a struct of columns.
    public RecordBatch takeBatch(Schema schema) {
        return take((struct, scope) -> Handles.batch(schema, Metadata.EMPTY, ArrayImport.batch(struct, schema, scope)));
    }

    /// As [#takeBatch(Schema)], and takes the schema too.
    public RecordBatch takeBatch(CSchema schema) {
        return takeBatch(typed(schema::takeSchema));
    }

    private void put(Handle<ArrayData> data, BiConsumer<ArrayData, Buffer> export) {
        try (Scope scope = Scope.open()) {
            fill(struct -> {
                export.accept(scope.pin(data), struct);
                Devices.markCpu(kind, struct);
            });
        }
    }

    private <T> T take(BiFunction<Buffer, Scope, T> read) {
        try (Scope scope = Scope.open()) {
            return using(struct -> {
                Devices.requireCpu(kind, struct);
                return read.apply(struct, scope);
            });
        }
    }

    /// Without its type the array is of no use, and is released too.
    private <T> T typed(Supplier<T> type) {
        try {
            return type.get();
        } catch (RuntimeException e) {
            using(struct -> {
                kind.release(struct);
                return struct;
            });
            throw e;
        }
    }
}
