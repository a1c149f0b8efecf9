package dev.sagitta.arrowjava;

import dev.sagitta.array.Array;
import dev.sagitta.cdata.CArray;
import dev.sagitta.cdata.CSchema;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Handles;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.table.BatchStream;
import dev.sagitta.table.RecordBatch;
import dev.sagitta.type.Field;
import dev.sagitta.type.Schema;
import java.util.List;
import org.apache.arrow.c.ArrowArray;
import org.apache.arrow.c.ArrowSchema;
import org.apache.arrow.c.CDataDictionaryProvider;
import org.apache.arrow.c.Data;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.dictionary.DictionaryProvider;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.jspecify.annotations.Nullable;

/// Hands data to and from Arrow Java through the C data interface. Both sides then share the buffers, which live until
/// both have closed them.
///
/// ```java
/// RecordBatch batch = ArrowJava.fromRoot(allocator, root);
/// try (VectorSchemaRoot again = ArrowJava.toRoot(allocator, batch)) { ... }
/// ```
///
/// Arrow Java's vectors can be written to, and Sagitta's arrays never change. Do not write to a vector that shares its
/// buffers: call `allocateNew()` on it first, not `reset()`.
public final class ArrowJava {
    private ArrowJava() {}

    /// The root stays yours, and may be closed at once. Close the result before the root's allocator.
    public static RecordBatch fromRoot(BufferAllocator allocator, VectorSchemaRoot root) {
        return fromRoot(allocator, root, null);
    }

    public static RecordBatch fromRoot(
            BufferAllocator allocator, VectorSchemaRoot root, @Nullable DictionaryProvider dictionaries) {
        Support.requireDictionaries(root.getSchema().getFields(), dictionaries);
        try (CSchema schema = CSchema.allocate();
                CArray array = CArray.allocate()) {
            Data.exportVectorSchemaRoot(allocator, root, dictionaries, theirs(array), theirs(schema));
            return array.takeBatch(schema);
        }
    }

    /// As [#fromRoot(BufferAllocator, VectorSchemaRoot)].
    public static Array fromVector(BufferAllocator allocator, FieldVector vector) {
        return fromVector(allocator, vector, null);
    }

    public static Array fromVector(
            BufferAllocator allocator, FieldVector vector, @Nullable DictionaryProvider dictionaries) {
        Support.requireDictionaries(List.of(vector.getField()), dictionaries);
        try (CSchema schema = CSchema.allocate();
                CArray array = CArray.allocate()) {
            Data.exportVector(allocator, vector, dictionaries, theirs(array), theirs(schema));
            return array.takeArray(schema);
        }
    }

    /// Hands the reader over: it is closed when the result ends, fails or is closed.
    public static BatchStream fromReader(BufferAllocator allocator, ArrowReader reader) {
        return ReaderStream.of(allocator, reader);
    }

    /// The batch stays yours, and may be closed at once. The result must be closed.
    public static VectorSchemaRoot toRoot(BufferAllocator allocator, RecordBatch batch) {
        return toRoot(allocator, batch, null);
    }

    /// The same, and fills `dictionaries`, which must be closed too.
    public static VectorSchemaRoot toRoot(
            BufferAllocator allocator, RecordBatch batch, @Nullable CDataDictionaryProvider dictionaries) {
        VectorSchemaRoot root = VectorSchemaRoot.create(toSchema(allocator, batch.schema(), dictionaries), allocator);
        try {
            load(allocator, batch, root, dictionaries);
            return root;
        } catch (RuntimeException | Error e) {
            root.close();
            throw e;
        }
    }

    /// As [#toRoot(BufferAllocator, RecordBatch)].
    public static FieldVector toVector(BufferAllocator allocator, String name, Array values) {
        return toVector(allocator, name, values, null);
    }

    public static FieldVector toVector(
            BufferAllocator allocator, String name, Array values, @Nullable CDataDictionaryProvider dictionaries) {
        Schema schema = Schema.of(Field.of(name, values.type()));
        FieldVector vector =
                toSchema(allocator, schema, dictionaries).getFields().getFirst().createVector(allocator);
        try (Scope scope = Scope.open();
                CArray array = export(scope.pin(values), scope)) {
            Data.importIntoVector(allocator, theirs(array), vector, dictionaries, false);
            return vector;
        } catch (RuntimeException | Error e) {
            vector.close();
            throw e;
        }
    }

    /// Hands the stream over: closing the result closes it.
    public static ArrowReader toReader(BufferAllocator allocator, BatchStream batches) {
        Support.requireTypes(batches.schema(), true);
        return new StreamReader(allocator, batches);
    }

    static org.apache.arrow.vector.types.pojo.Schema toSchema(
            BufferAllocator allocator, Schema schema, @Nullable CDataDictionaryProvider dictionaries) {
        Support.requireTypes(schema, dictionaries != null);
        try (CSchema struct = CSchema.of(schema)) {
            var imported = Data.importSchema(allocator, theirs(struct), dictionaries, false);
            Support.requireUnions(imported.getFields());
            return imported;
        }
    }

    static void load(
            BufferAllocator allocator,
            RecordBatch batch,
            VectorSchemaRoot root,
            @Nullable DictionaryProvider dictionaries) {
        try (Scope scope = Scope.open();
                CArray array = export(scope.pin(batch), scope)) {
            Data.importIntoVectorSchemaRoot(allocator, theirs(array), root, dictionaries, false);
        }
    }

    static ArrowSchema theirs(CSchema struct) {
        return ArrowSchema.wrap(struct.address());
    }

    private static ArrowArray theirs(CArray struct) {
        return ArrowArray.wrap(struct.address());
    }

    private static CArray export(ArrayData data, Scope scope) {
        return CArray.of(Handles.borrowed(ZeroOffsets.of(data, scope)));
    }
}
