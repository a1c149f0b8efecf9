package dev.sagitta.query.internal.sort;

import dev.sagitta.compute.NullPlacement;
import dev.sagitta.compute.SortKey;
import dev.sagitta.compute.SortOrder;
import dev.sagitta.compute.internal.select.Selecting;
import dev.sagitta.compute.internal.sort.FirstRows;
import dev.sagitta.compute.internal.sort.KeyWords;
import dev.sagitta.compute.internal.sort.SortKeys;
import dev.sagitta.compute.internal.sort.Sorter;
import dev.sagitta.compute.internal.sort.Wanted;
import dev.sagitta.core.TypeException;
import dev.sagitta.core.internal.check.Validator;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Bitmap;
import dev.sagitta.core.internal.data.Chunks;
import dev.sagitta.core.internal.data.Trim;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.query.internal.run.Batch;
import dev.sagitta.query.internal.run.RowStore;
import dev.sagitta.type.DataType;
import dev.sagitta.type.Schema;
import dev.sagitta.type.Types;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;

/// The keys of a sort, for rows of one schema.
public record Order(Schema schema, List<SortKey> keys) {
    /// Refuses a column that is missing or has no order.
    public Order {
        keys = List.copyOf(keys);
        try (Scope scratch = Scope.open()) {
            for (SortKey key : keys) {
                DataType type = schema.field(key.column()).type();
                try {
                    SortKeys.of(Chunks.of(ArrayData.empty(type)), scratch);
                } catch (TypeException e) {
                    throw e.at(Validator.place("column", schema.field(key.column())));
                }
            }
        }
    }

    /// The numbers of all rows, in stable order.
    Buffer sort(RowStore rows, Scope scope) {
        try (Scope scratch = Scope.open()) {
            return Sorter.sort(
                    words(rows.columns()::get, scratch), Sorter.rows(Bitmap.ALL_SET, rows.length(), scope), Wanted.ALL);
        }
    }

    /// The first rows in stable order, with no bytes of the others.
    public Batch first(Chunks rows, long count) {
        return Batch.of(scratch -> {
            Buffer numbers = FirstRows.of(words(rows::field, scratch), rows.length(), count, scratch);
            return Trim.of(Selecting.takeCompact(rows, indices(numbers), scratch), scratch);
        });
    }

    static ArrayData indices(Buffer numbers) {
        return ArrayData.of(Types.int64(), numbers.size() / Long.BYTES, null, numbers);
    }

    @Override
    public String toString() {
        return keys.stream()
                .map(key -> key.column()
                        + (key.order() == SortOrder.DESCENDING ? " descending" : "")
                        + (key.nullPlacement() == NullPlacement.AT_START ? " nulls first" : ""))
                .collect(Collectors.joining(", "));
    }

    private List<KeyWords> words(IntFunction<Chunks> column, Scope scope) {
        return keys.stream()
                .flatMap(key ->
                        SortKeys.of(column.apply(schema.indexOf(key.column())), key.order(), key.nullPlacement(), scope)
                                .stream())
                .toList();
    }
}
