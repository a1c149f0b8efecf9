package dev.sagitta.table;

import dev.sagitta.array.Array;
import dev.sagitta.array.ChunkedArray;
import dev.sagitta.array.Column;
import dev.sagitta.array.StructArray;
import dev.sagitta.core.ArgumentException;
import dev.sagitta.core.Validation;
import dev.sagitta.core.internal.check.Schemas;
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
import dev.sagitta.type.Field;
import dev.sagitta.type.Metadata;
import dev.sagitta.type.Schema;
import dev.sagitta.type.StructType;
import java.lang.invoke.MethodHandles;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Immutable columns of one length under a schema, held as any number of batches.
///
/// ```java
/// Table people = Table.of("name", StringArray.of("Ada", "Grace"), "age", Int32Array.of(36, 85));
/// ChunkedArray ages = people.column("age");
/// ```
///
/// A table made from another shares its memory and outlives it. Tables are equal when their schemas match and their
/// values are equal; metadata and the cut into batches play no part.
public final class Table extends Handle<Chunks> implements AutoCloseable {
    private final Schema schema;
    // Made when first asked for; racing threads make equal ones.
    private final @Nullable ChunkedArray[] lent;

    private Table(Schema schema, Chunks rows, Tenure tenure) {
        super(rows, tenure);
        this.schema = schema;
        this.lent = new ChunkedArray[schema.size()];
    }

    static Table wrap(Schema schema, Chunks rows, Tenure tenure) {
        return new Table(schema, rows, tenure);
    }

    /// Takes a name, its array or chunked array, the next name, and so on. Nothing is copied.
    public static Table of(String name, Column column, Object... namesAndColumns) {
        NamedColumns<Column> named = NamedColumns.of(Column.class, name, column, namesAndColumns);
        return of(named.schema(), named.columns());
    }

    /// Columns that suit the schema's fields. Nothing is copied.
    public static Table of(Schema schema, List<? extends Column> columns) {
        try (Scope scope = Scope.open()) {
            List<Chunks> chunks =
                    columns.stream().map(column -> Handles.pin(column, scope)).toList();
            return Handles.table(schema, Structs.ofChunks(schema.toStruct(), chunks));
        }
    }

    public static Table of(RecordBatch first, RecordBatch... more) {
        return fromBatches(
                first.schema(), Stream.concat(Stream.of(first), Stream.of(more)).toList());
    }

    /// Batches whose schemas match this one. Nothing is copied.
    public static Table fromBatches(Schema schema, Iterable<RecordBatch> batches) {
        StructType type = schema.toStruct();
        try (Scope scope = Scope.open()) {
            List<ArrayData> chunks = new ArrayList<>();
            for (RecordBatch batch : batches) {
                Schemas.requireMatch(schema, batch.schema(), "batch " + chunks.size());
                chunks.add(scope.pin(batch).withType(type));
            }
            return Handles.table(schema, new Chunks(type, chunks));
        }
    }

    /// Rows of Java values, each a `List` by position or a `Map` by name, converted as [ArrayBuilder#append] does.
    public static Table fromRows(Schema schema, Iterable<?> rows) {
        try (StructArray struct = (StructArray) Array.from(schema.toStruct(), rows);
                RecordBatch batch = RecordBatch.fromStruct(struct)) {
            return fromBatches(schema, List.of(batch));
        }
    }

    /// One row for each record, and one column for each component, as [RecordMapper] describes.
    public static <R extends Record> Table fromRecords(Class<R> type, Iterable<? extends R> records) {
        return RecordMapper.of(type).toTable(records);
    }

    /// For a record that its module does not open; pass `MethodHandles.lookup()`.
    public static <R extends Record> Table fromRecords(
            Class<R> type, Iterable<? extends R> records, MethodHandles.Lookup lookup) {
        return RecordMapper.of(type, lookup).toTable(records);
    }

    /// The rows of tables whose schemas match, one table after another. Nothing is copied.
    public static Table concat(List<Table> tables) {
        if (tables.isEmpty()) {
            throw new ArgumentException("at least one table is needed, to give the schema");
        }
        Schema schema = tables.getFirst().schema;
        for (int i = 1; i < tables.size(); i++) {
            Schemas.requireMatch(schema, tables.get(i).schema, "table " + i);
        }
        return fromBatches(
                schema,
                tables.stream().flatMap(table -> table.batches().stream()).toList());
    }

    public Schema schema() {
        return schema;
    }

    public long rowCount() {
        return content().length();
    }

    public int columnCount() {
        return schema.size();
    }

    /// One column, lent.
    public ChunkedArray column(int index) {
        checkOpen();
        Bounds.checkIndex(schema.fields(), index, "column");
        ChunkedArray column = lent[index];
        if (column == null) {
            column = Handles.chunked(content().field(index), loan());
            lent[index] = column;
        }
        return column;
    }

    /// One column, lent.
    public ChunkedArray column(String name) {
        return column(schema.indexOf(name));
    }

    /// The columns, lent.
    public List<ChunkedArray> columns() {
        checkOpen();
        return IntStream.range(0, schema.size()).mapToObj(this::column).toList();
    }

    /// The batches, lent.
    public List<RecordBatch> batches() {
        checkOpen();
        return content().arrays().stream()
                .map(rows -> RecordBatch.wrap(schema, Metadata.EMPTY, rows, loan()))
                .toList();
    }

    /// The batches as a stream, which outlives this table.
    public BatchStream stream() {
        return BatchStream.of(schema, batches());
    }

    /// Up to `count` rows from `from` on.
    public Table slice(long from, long count) {
        return derive(schema, rows -> rows.slice(from, Bounds.sliceLength(from, count, rowCount())));
    }

    /// These columns in this order.
    public Table select(String... names) {
        return select(Stream.of(names).mapToInt(schema::indexOf).toArray());
    }

    /// The columns at these positions.
    public Table select(int... indices) {
        Schema selected = schema.select(indices);
        StructType type = selected.toStruct();
        return derive(selected, rows -> rows.map(type, batch -> Structs.select(type, batch, indices)));
    }

    /// All columns but these.
    public Table drop(String... names) {
        Set<Integer> dropped = Stream.of(names).map(schema::indexOf).collect(Collectors.toSet());
        return select(IntStream.range(0, schema.size())
                .filter(i -> !dropped.contains(i))
                .toArray());
    }

    /// With `column` in place of the one of this name, or else at the end.
    public Table withColumn(String name, Column column) {
        List<Field> fields = new ArrayList<>(schema.fields());
        List<Column> columns = new ArrayList<>(columns());
        if (schema.names().contains(name)) {
            fields.set(schema.indexOf(name), Field.of(name, column.type()));
            columns.set(schema.indexOf(name), column);
        } else {
            fields.add(Field.of(name, column.type()));
            columns.add(column);
        }
        return of(new Schema(fields, schema.metadata()), columns);
    }

    public Table rename(String name, String newName) {
        List<Field> fields = new ArrayList<>(schema.fields());
        fields.set(schema.indexOf(name), schema.field(name).withName(newName));
        StructType type = new StructType(fields);
        return derive(new Schema(fields, schema.metadata()), rows -> rows.map(type, batch -> batch.withType(type)));
    }

    /// With this metadata on the schema.
    public Table withMetadata(Metadata metadata) {
        return derive(schema.withMetadata(metadata), rows -> rows);
    }

    /// All the rows in one batch, copied unless they already are in one.
    public RecordBatch combine() {
        try (Scope scope = Scope.open()) {
            return Handles.batch(schema, Metadata.EMPTY, scope.pin(this).combine(scope));
        }
    }

    /// One record for each row, from the columns that are named like its components, as [RecordMapper] describes.
    public <R extends Record> List<R> toRecords(Class<R> type) {
        return RecordMapper.of(type).toRecords(this);
    }

    /// For a record that its module does not open; pass `MethodHandles.lookup()`.
    public <R extends Record> List<R> toRecords(Class<R> type, MethodHandles.Lookup lookup) {
        return RecordMapper.of(type, lookup).toRecords(this);
    }

    /// The same table with a life of its own. Nothing is copied.
    public Table retain() {
        return derive(schema, rows -> rows);
    }

    /// Validates at the level [Validation#FULL].
    public void validate() {
        validate(Validation.FULL);
    }

    /// Throws an [InvalidDataException] that names the batch, the column, the row and the cause, unless all pass.
    public void validate(Validation level) {
        try (Scope scope = Scope.open()) {
            Validator.each(scope.pin(this), "batch", rows -> Validator.batch(rows, level));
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
            return other instanceof Table table && Equality.same(scope.pin(this), scope.pin(table));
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

    private Table derive(Schema newSchema, UnaryOperator<Chunks> change) {
        return pinned(rows -> Handles.table(newSchema, change.apply(rows)));
    }
}
