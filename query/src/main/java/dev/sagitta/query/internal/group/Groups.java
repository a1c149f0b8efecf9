package dev.sagitta.query.internal.group;

import dev.sagitta.compute.internal.aggregate.Accumulator;
import dev.sagitta.compute.internal.hash.Distinct;
import dev.sagitta.compute.internal.hash.KeyForm;
import dev.sagitta.compute.internal.hash.KeyTable;
import dev.sagitta.compute.internal.hash.RowKeys;
import dev.sagitta.compute.internal.select.Decoding;
import dev.sagitta.compute.internal.select.Selecting;
import dev.sagitta.core.ValueException;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Chunks;
import dev.sagitta.core.internal.data.Structs;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.query.internal.run.Batch;
import dev.sagitta.query.internal.run.HeldRows;
import dev.sagitta.query.internal.run.Piece;
import dev.sagitta.type.DictionaryType;
import dev.sagitta.type.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/// Some groups with their keys and the state of their aggregates, in order of first appearance. For one thread.
final class Groups implements Piece {
    private final GroupSpec spec;
    private final List<Accumulator> accumulators;
    private final HeldRows keys;
    private @Nullable KeyTable table;
    private int expected;

    Groups(GroupSpec spec) {
        this.spec = spec;
        this.accumulators =
                spec.measures().stream().map(measure -> measure.start().get()).toList();
        this.keys = new HeldRows(spec.keyType());
    }

    int size() {
        return spec.keyCount() == 0 ? 1 : (int) keys.length();
    }

    /// The keys of each group, as structs.
    Chunks keys() {
        return keys.rows();
    }

    /// Makes room for about this many groups, which spares the copies as they grow.
    void expect(int groups) {
        expected = groups + groups / 8;
        accumulators.forEach(accumulator -> accumulator.expect(expected));
    }

    void add(ArrayData rows) {
        try (Scope scratch = Scope.open()) {
            Buffer ids = spec.keyCount() == 0 ? null : idsByEntries(spec.keys(rows), scratch);
            long[] sizes =
                    ids == null || accumulators.size() < 2 ? null : Accumulator.sizes(ids, (int) rows.length(), size());
            for (int i = 0; i < accumulators.size(); i++) {
                int column = spec.measures().get(i).column();
                ArrayData values =
                        column < 0 ? Structs.of(GroupSpec.NO_COLUMNS, rows.length(), List.of()) : rows.field(column);
                if (ids == null) {
                    accumulators.get(i).add(values);
                } else {
                    accumulators.get(i).add(values, ids, size(), sizes);
                }
            }
        }
    }

    /// Adds all the groups of rows that come after these.
    void merge(Groups later) {
        try (Scope scratch = Scope.open()) {
            merge(later, spec.keyCount() == 0 ? null : later.keys().combine(scratch), null);
        }
    }

    /// Adds some groups of rows that come after these.
    ///
    /// @param theirKeys the keys of those groups, as the first fields
    /// @param theirIds their 32-bit ids, or null for all in order
    void merge(Groups later, @Nullable ArrayData theirKeys, @Nullable Buffer theirIds) {
        try (Scope scratch = Scope.open()) {
            Buffer ids = theirKeys == null ? null : ids(spec.keys(theirKeys), scratch);
            for (int i = 0; i < accumulators.size(); i++) {
                accumulators.get(i).merge(later.accumulators.get(i), theirIds, ids, size());
            }
        }
    }

    /// A row for each group.
    Batch finish() {
        return Batch.of(scratch -> {
            List<ArrayData> columns = new ArrayList<>(spec.keys(keys().combine(scratch)));
            for (Accumulator accumulator : accumulators) {
                try {
                    columns.add(accumulator.finish(size(), scratch));
                } catch (ValueException e) {
                    throw e.at(spec.output().fields().get(columns.size()).name());
                }
            }
            return Structs.of(spec.output(), size(), columns);
        });
    }

    @Override
    public void close() {
        accumulators.forEach(Accumulator::close);
        keys.close();
        if (table != null) {
            table.close();
        }
    }

    /// With small dictionaries, rows are first told apart by their indices, so that each value is hashed once.
    private Buffer idsByEntries(List<ArrayData> columns, Scope scope) {
        long length = columns.getFirst().length();
        Predicate<ArrayData> isSmall = column -> column.hasDictionary()
                && column.type() instanceof DictionaryType
                && column.dictionary().length() <= length / 4;
        if (columns.stream().noneMatch(isSmall)) {
            return ids(columns, scope);
        }
        ArrayData indices = RowKeys.of(
                columns.stream()
                        .map(column -> isSmall.test(column) ? Decoding.indices(column, scope) : column)
                        .toList(),
                scope);
        Distinct distinct = Distinct.of(Chunks.of(indices), Distinct.Extra.IDS, true, scope);
        Buffer ids = ids(
                columns.stream()
                        .map(column -> Selecting.take(column, distinct.rows(), scope))
                        .toList(),
                scope);
        return Selecting.take(
                        ArrayData.of(Types.int32(), distinct.size(), null, ids),
                        ArrayData.of(Types.int32(), length, null, distinct.ids()),
                        scope)
                .rows(0);
    }

    /// The 32-bit id of each row's group. The keys of new groups are kept.
    private Buffer ids(List<ArrayData> columns, Scope scope) {
        List<ArrayData> plain =
                columns.stream().map(column -> Decoding.decode(column, scope)).toList();
        ArrayData encoded = RowKeys.of(plain, scope);
        if (table == null) {
            table = new KeyTable(KeyForm.of(encoded.type(), true));
            table.expect(2L * expected);
        }
        Buffer ids = scope.allocate(encoded.length(), Integer.BYTES);
        long before = table.size();
        table.add(encoded, 0, ids);
        if (table.size() > before) {
            ArrayData fresh = ArrayData.of(
                    Types.int64(),
                    table.size() - before,
                    null,
                    table.firstRows().from(before * Long.BYTES));
            keys.add(Structs.of(
                    spec.keyType(),
                    fresh.length(),
                    plain.stream()
                            .map(column -> Selecting.takeCompact(Chunks.of(column), fresh, scope))
                            .toList()));
        }
        return ids;
    }
}
