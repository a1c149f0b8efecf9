package dev.sagitta.cdata;

import dev.sagitta.array.ChunkedArray;
import dev.sagitta.array.Column;
import dev.sagitta.cdata.internal.ArrayExport;
import dev.sagitta.cdata.internal.ArrayImport;
import dev.sagitta.cdata.internal.Fields;
import dev.sagitta.cdata.internal.StreamExport;
import dev.sagitta.cdata.internal.StreamImport;
import dev.sagitta.cdata.internal.Struct;
import dev.sagitta.core.TypeException;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Chunks;
import dev.sagitta.core.internal.data.Handles;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.table.BatchStream;
import dev.sagitta.table.RecordBatch;
import dev.sagitta.table.Table;
import dev.sagitta.type.DataType;
import dev.sagitta.type.Field;
import dev.sagitta.type.Metadata;
import dev.sagitta.type.Schema;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// An `ArrowArrayStream` or `ArrowDeviceArrayStream`: a schema and then batches, or the chunks of one column.
///
/// ```java
/// CStream.at(address).put(table);                 // into the other side's struct
/// BatchStream batches = CStream.at(address).take();   // and out of one
/// ```
///
/// As with [CArray], nothing is copied. Batches outlive their stream. A failure on either side reaches the other with
/// its message.
public final class CStream extends CStruct {
    private CStream(Struct kind) {
        super(kind);
    }

    private CStream(Struct kind, long address) {
        super(kind, address);
    }

    /// An empty one, for the other side to fill.
    public static CStream allocate() {
        return new CStream(Struct.STREAM);
    }

    /// The other side's struct. A wrong address crashes the JVM.
    public static CStream at(long address) {
        return new CStream(Struct.STREAM, address);
    }

    /// An empty `ArrowDeviceArrayStream`. Only the CPU's memory can be taken from one.
    public static CStream allocateDevice() {
        return new CStream(Struct.DEVICE_STREAM);
    }

    /// The other side's `ArrowDeviceArrayStream`.
    public static CStream deviceAt(long address) {
        return new CStream(Struct.DEVICE_STREAM, address);
    }

    /// See [#put(BatchStream)].
    public static CStream of(BatchStream batches) {
        return filled(allocate(), struct -> struct.put(batches));
    }

    public static CStream of(Table table) {
        return filled(allocate(), struct -> struct.put(table));
    }

    public static CStream of(Column column) {
        return filled(allocate(), struct -> struct.put(column));
    }

    /// Hands the stream over: the consumer reads it on its own threads, and closes it.
    public void put(BatchStream batches) {
        fill(struct -> StreamExport.export(Fields.ofSchema(batches.schema()), new Batches(batches), kind, struct));
    }

    /// The table stays yours, and may be closed at once.
    public void put(Table table) {
        put(Fields.ofSchema(table.schema()), scope -> scope.pin(table), ArrayExport::batch);
    }

    /// A stream of the column's chunks, as of a series. The column stays yours.
    public void put(Column column) {
        put(Field.of("", column.type()), scope -> Handles.pin(column, scope), ArrayExport::array);
    }

    /// The producer's stream is released when the result ends, fails or is closed.
    public BatchStream take() {
        StreamImport producer = using(struct -> new StreamImport(kind, struct));
        try {
            return new Imported(producer, Fields.toSchema(producer.field()));
        } catch (TypeException e) {
            producer.close();
            throw e;
        }
    }

    /// All of a stream of any type as one column.
    public ChunkedArray takeColumn() {
        try (StreamImport producer = using(struct -> new StreamImport(kind, struct));
                Scope scope = Scope.open()) {
            DataType type = producer.field().type();
            List<ArrayData> chunks = Stream.<@Nullable ArrayData>generate(
                            () -> producer.next(array -> ArrayImport.array(array, type, scope)))
                    .takeWhile(Objects::nonNull)
                    .map(Objects::requireNonNull)
                    .toList();
            return Handles.chunked(new Chunks(type, chunks));
        }
    }

    private void put(Field field, Function<Scope, Chunks> pin, BiConsumer<ArrayData, Buffer> export) {
        Scope scope = Scope.open();
        try {
            Iterator<ArrayData> chunks = pin.apply(scope).arrays().iterator();
            fill(struct -> StreamExport.export(field, new Held(chunks, export, scope), kind, struct));
        } catch (RuntimeException | Error e) {
            scope.close();
            throw e;
        }
    }

    private record Held(Iterator<ArrayData> chunks, BiConsumer<ArrayData, Buffer> export, Scope scope)
            implements StreamExport.Source {
        @Override
        public boolean exportNext(Buffer struct) {
            boolean more = chunks.hasNext();
            if (more) {
                export.accept(chunks.next(), struct);
            }
            return more;
        }

        @Override
        public void close() {
            scope.close();
        }
    }

    private record Batches(BatchStream stream) implements StreamExport.Source {
        @Override
        public boolean exportNext(Buffer struct) {
            try (RecordBatch batch = stream.next();
                    Scope scope = Scope.open()) {
                if (batch != null) {
                    ArrayExport.batch(scope.pin(batch), struct);
                }
                return batch != null;
            }
        }

        @Override
        public void close() {
            stream.close();
        }
    }

    private static final class Imported extends BatchStream {
        private final StreamImport producer;

        Imported(StreamImport producer, Schema schema) {
            super(schema);
            this.producer = producer;
        }

        @Override
        protected @Nullable RecordBatch read() {
            try (Scope scope = Scope.open()) {
                ArrayData rows = producer.next(array -> ArrayImport.batch(array, schema(), scope));
                return rows == null ? null : Handles.batch(schema(), Metadata.EMPTY, rows);
            }
        }

        @Override
        protected void release() {
            producer.close();
        }
    }
}
