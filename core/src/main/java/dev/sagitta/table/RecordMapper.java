package dev.sagitta.table;

import dev.sagitta.core.internal.data.Chunks;
import dev.sagitta.core.internal.data.Handles;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.core.internal.records.Introspection;
import dev.sagitta.core.internal.records.JavaType;
import dev.sagitta.core.internal.records.RecordReader;
import dev.sagitta.core.internal.records.RecordWriter;
import dev.sagitta.core.internal.records.TypeChoice;
import dev.sagitta.core.internal.values.JavaValues;
import dev.sagitta.type.Schema;
import java.lang.invoke.MethodHandles;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Converts between Java records and rows, by the names of the components.
///
/// ```java
/// record Trip(long id, String vendor, Optional<BigDecimal> tip, List<Instant> stops) {}
///
/// Schema schema = RecordMapper.of(Trip.class).schema();
/// Table table = Table.fromRecords(Trip.class, trips);
/// List<Trip> again = table.toRecords(Trip.class);
/// ```
///
/// A component can be a primitive or its box, a `String`, an enum, `byte[]`, `BigDecimal`, `BigInteger`, `UUID`, a
/// value of `java.time`, another record, or an `Optional`, array, collection or `Map` of these. Nothing is lost in
/// either direction: a value that does not fit is an error that names its place. A mapper is safe to share.
public final class RecordMapper<R extends Record> {
    private final JavaType.Struct record;
    private final @Nullable Schema fixed;

    private RecordMapper(JavaType.Struct record, @Nullable Schema fixed) {
        this.record = record;
        this.fixed = fixed;
    }

    /// For a record on the class path, a public one that its module exports, or one that its module opens.
    public static <R extends Record> RecordMapper<R> of(Class<R> type) {
        return new RecordMapper<>(Introspection.of(type), null);
    }

    /// For any record in the module of `lookup`. Keep the mapper if you convert often, as making this one takes time.
    public static <R extends Record> RecordMapper<R> of(Class<R> type, MethodHandles.Lookup lookup) {
        return new RecordMapper<>(Introspection.of(type, lookup), null);
    }

    /// The schema given to [#withSchema], or else the one that follows from the class alone.
    ///
    /// Without a given schema, each table's scales, time units and zones follow its values.
    public Schema schema() {
        return fixed != null ? fixed : TypeChoice.schema(record, List.of());
    }

    /// A mapper whose tables and batches all have this schema, with one column for each component, in any order.
    public RecordMapper<R> withSchema(Schema schema) {
        RecordWriter.check(record, schema);
        return new RecordMapper<>(record, schema);
    }

    /// The records as a table, in as many batches as their size calls for.
    public Table toTable(Iterable<? extends R> records) {
        Iterable<?> rows = repeatable(records);
        Schema schema = fixed != null ? fixed : TypeChoice.schema(record, rows);
        try (Scope scope = Scope.open()) {
            return Handles.table(schema, RecordWriter.write(record, schema, rows, scope));
        }
    }

    public RecordBatch toBatch(Iterable<? extends R> records) {
        try (Table table = toTable(records)) {
            return table.combine();
        }
    }

    public List<R> toRecords(Table table) {
        try (Scope scope = Scope.open()) {
            return RecordReader.read(record, table.schema(), scope.pin(table));
        }
    }

    public List<R> toRecords(RecordBatch batch) {
        try (Scope scope = Scope.open()) {
            return RecordReader.read(record, batch.schema(), Chunks.of(scope.pin(batch)));
        }
    }

    /// Choosing types from the values takes a pass of its own, and an `Iterable` may allow only one.
    private Iterable<?> repeatable(Iterable<?> records) {
        return fixed != null || records instanceof Collection || !TypeChoice.dependsOnValues(record)
                ? records
                : JavaValues.elements(records);
    }
}
