package dev.sagitta.table;

import dev.sagitta.array.Array;
import dev.sagitta.array.StructArray;
import dev.sagitta.core.TypeException;
import dev.sagitta.core.Validation;
import dev.sagitta.core.ValueException;
import dev.sagitta.core.internal.check.Validator;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Bounds;
import dev.sagitta.core.internal.data.Chunks;
import dev.sagitta.core.internal.data.Equality;
import dev.sagitta.core.internal.data.Handles;
import dev.sagitta.core.internal.data.Structs;
import dev.sagitta.core.internal.memory.Handle;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.core.internal.memory.Tenure;
import dev.sagitta.core.internal.text.Previews;
import dev.sagitta.type.Metadata;
import dev.sagitta.type.Schema;
import java.lang.invoke.MethodHandles;
import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Arrays of one length under a schema: the unit in which data is read, written and sent.
///
/// ```java
/// RecordBatch batch = RecordBatch.of("id", Int64Array.of(1, 2), "name", StringArray.of("Ada", null));
/// long first = batch.column("id", Int64Array.class).get(0);
/// ```
///
/// Batches are equal when their schemas match and their values are equal; metadata plays no part.
public final class RecordBatch extends Handle<ArrayData> implements AutoCloseable {
    private final Schema schema;
    private final Metadata metadata;
    // Made when first asked for; racing threads make equal ones.
    private final @Nullable Array[] lent;

    private RecordBatch(Schema schema, Metadata metadata, ArrayData rows, Tenure tenure) {
        super(rows, tenure);
        this.schema = schema;
        this.metadata = metadata;
        this.lent = new Array[schema.size()];
    }

    static RecordBatch wrap(Schema schema, Metadata metadata, ArrayData rows, Tenure tenure) {
        return new RecordBatch(schema, metadata, rows, tenure);
    }

    /// Takes a name, its array, the next name, and so on. Nothing is copied.
    public static RecordBatch of(String name, Array column, Object... namesAndColumns) {
        NamedColumns<Array> named = NamedColumns.of(Array.class, name, column, namesAndColumns);
        return of(named.schema(), named.columns());
    }

    /// Arrays that suit the schema's fields. Nothing is copied.
    public static RecordBatch of(Schema schema, List<? extends Array> columns) {
        try (Scope scope = Scope.open()) {
            ArrayData rows = Structs.of(
                    schema.toStruct(), columns.stream().map(scope::pin).toList());
            return Handles.batch(schema, Metadata.EMPTY, rows);
        }
    }

    /// A struct's fields as columns. No row of the struct may be null.
    public static RecordBatch fromStruct(StructArray struct) {
        try (Scope scope = Scope.open()) {
            ArrayData rows = scope.pin(struct);
            if (rows.nullCount() > 0) {
                throw new ValueException("a batch cannot have a null row")
                        .at("row " + rows.valid().next(false, 0, rows.length()));
            }
            int[] all = IntStream.range(0, rows.children().size()).toArray();
            return Handles.batch(
                    Schema.of(struct.type().fields()), Metadata.EMPTY, Structs.select(rows.type(), rows, all));
        }
    }

    /// One row for each record, and one column for each component, as [RecordMapper] describes.
    public static <R extends Record> RecordBatch fromRecords(Class<R> type, Iterable<? extends R> records) {
        return RecordMapper.of(type).toBatch(records);
    }

    /// For a record that its module does not open; pass `MethodHandles.lookup()`.
    public static <R extends Record> RecordBatch fromRecords(
            Class<R> type, Iterable<? extends R> records, MethodHandles.Lookup lookup) {
        return RecordMapper.of(type, lookup).toBatch(records);
    }

    public Schema schema() {
        return schema;
    }

    /// What this batch carries besides its schema's metadata.
    public Metadata metadata() {
        return metadata;
    }

    public long rowCount() {
        return content().length();
    }

    public int columnCount() {
        return schema.size();
    }

    /// One column, lent.
    public Array column(int index) {
        checkOpen();
        Bounds.checkIndex(schema.fields(), index, "column");
        Array column = lent[index];
        if (column == null) {
            column = Handles.array(content().field(index), loan());
            lent[index] = column;
        }
        return column;
    }

    /// One column, lent.
    public Array column(String name) {
        return column(schema.indexOf(name));
    }

    /// One column as the subclass that its type calls for, lent.
    public <A extends Array> A column(String name, Class<A> subclass) {
        try {
            return column(name).as(subclass);
        } catch (TypeException e) {
            throw e.at(Validator.place("column", schema.field(name)));
        }
    }

    /// The columns, lent.
    public List<Array> columns() {
        checkOpen();
        return IntStream.range(0, schema.size()).mapToObj(this::column).toList();
    }

    /// Up to `count` rows from `from` on, sharing this batch's memory.
    public RecordBatch slice(long from, long count) {
        return derive(schema, metadata, rows -> rows.slice(from, Bounds.sliceLength(from, count, rowCount())));
    }

    /// These columns in this order, sharing this batch's memory.
    public RecordBatch select(String... names) {
        return select(Stream.of(names).mapToInt(schema::indexOf).toArray());
    }

    /// The columns at these positions, sharing this batch's memory.
    public RecordBatch select(int... indices) {
        Schema selected = schema.select(indices);
        return derive(selected, metadata, rows -> Structs.select(selected.toStruct(), rows, indices));
    }

    public RecordBatch withMetadata(Metadata other) {
        return derive(schema, other, rows -> rows);
    }

    /// The rows as one struct array, sharing this batch's memory.
    public StructArray toStruct() {
        return (StructArray) pinned(Handles::array);
    }

    /// One record for each row, from the columns that are named like its components, as [RecordMapper] describes.
    public <R extends Record> List<R> toRecords(Class<R> type) {
        return RecordMapper.of(type).toRecords(this);
    }

    /// For a record that its module does not open; pass `MethodHandles.lookup()`.
    public <R extends Record> List<R> toRecords(Class<R> type, MethodHandles.Lookup lookup) {
        return RecordMapper.of(type, lookup).toRecords(this);
    }

    /// The same batch with a life of its own. Nothing is copied.
    public RecordBatch retain() {
        return withMetadata(metadata);
    }

    /// Validates at the level [Validation#FULL].
    public void validate() {
        validate(Validation.FULL);
    }

    /// Throws an [InvalidDataException] that names the column, the row and the cause, unless the batch passes.
    public void validate(Validation level) {
        try (Scope scope = Scope.open()) {
            Validator.batch(scope.pin(this), level);
        }
    }

    /// Gives memory back now. Calling it is optional, and twice is harmless.
    @Override
    public void close() {
        release();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        try (Scope scope = Scope.open()) {
            return other instanceof RecordBatch batch
                    && Equality.same(Chunks.of(scope.pin(this)), Chunks.of(scope.pin(batch)));
        }
    }

    @Override
    public int hashCode() {
        return Objects.hash(schema.names(), rowCount());
    }

    @Override
    public String toString() {
        return Previews.of(this);
    }

    /// This batch as a loan that ends when it closes.
    RecordBatch lend() {
        return wrap(schema, metadata, content(), loan());
    }

    private RecordBatch derive(Schema newSchema, Metadata newMetadata, UnaryOperator<ArrayData> change) {
        return pinned(rows -> Handles.batch(newSchema, newMetadata, change.apply(rows)));
    }
}
