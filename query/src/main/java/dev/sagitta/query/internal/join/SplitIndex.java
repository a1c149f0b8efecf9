package dev.sagitta.query.internal.join;

import dev.sagitta.compute.internal.hash.Dealing;
import dev.sagitta.compute.internal.hash.KeyForm;
import dev.sagitta.compute.internal.hash.KeyTable;
import dev.sagitta.compute.internal.run.Apart;
import dev.sagitta.compute.internal.run.Pieces;
import dev.sagitta.compute.internal.run.Portion;
import dev.sagitta.compute.internal.run.Words;
import dev.sagitta.compute.internal.select.Selecting;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Chunks;
import dev.sagitta.core.internal.loop.Parallel;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Scope;
import java.util.List;
import java.util.function.BiConsumer;

/// For more keys than fit in cache: a hash table for each partition of them.
///
/// Many batches are looked up at once, a partition at a time, so that each table comes into cache only once for all.
/// A key's id is the first row that has it.
final class SplitIndex implements KeyIndex {
    /// From here on, one table is slower than dealing the keys.
    static final long LEAST_ROWS = 1 << 18;

    private static final int LEAST_ROWS_OF_A_PART = 12_000;

    private final int partitions;
    private final List<Part> parts;

    /// `rows` has a -1, and then the first row of each of the table's ids.
    private record Part(KeyTable table, Buffer rows) {}

    /// The keys of one batch in order of partition, and room for their ids in that order.
    record Lookup(ArrayData keys, Dealing order, Buffer found) {
        /// Writes the ids in the order of the rows.
        void ids(Buffer out) {
            Buffer origins = order.origins().buffer(0);
            int[] ids = new int[(int) keys.length()];
            for (int place = 0; place < ids.length; place++) {
                ids[(int) origins.getUnsigned(place, Short.BYTES)] = found.getInt(place);
            }
            out.setInts(0, ids, 0, ids.length);
        }

        private Portion portion(int partition) {
            int from = order.bounds()[partition];
            return new Portion(keys.slice(from, order.bounds()[partition + 1] - from), from);
        }
    }

    /// Writes each row's id. The index is valid while `scope` is open.
    SplitIndex(Chunks keys, Buffer ids, Scope scope) {
        partitions = Math.clamp(Long.highestOneBit(keys.length() / LEAST_ROWS_OF_A_PART), 1, Dealing.MOST_PARTITIONS);
        try (Scope scratch = Scope.open()) {
            List<Portion> portions = Portion.of(keys, Pieces.ROWS);
            List<Lookup> dealt =
                    Parallel.map(portions.size(), i -> lookup(portions.get(i).rows(), scratch));
            KeyForm form = KeyForm.of(keys.type(), true);
            parts = Parallel.map(partitions, partition -> build(form, portions, dealt, partition, scope));
            Parallel.forEach(dealt.size(), i -> dealt.get(i).ids(portions.get(i).in(ids, Integer.BYTES)));
        }
    }

    @Override
    public int size() {
        return parts.stream().mapToInt(part -> part.table.size()).sum();
    }

    @Override
    public void find(ArrayData keys, Buffer ids) {
        try (Scope scratch = Scope.open()) {
            Lookup lookup = lookup(keys, scratch);
            find(List.of(lookup));
            lookup.ids(ids);
        }
    }

    Lookup lookup(ArrayData keys, Scope scope) {
        Dealing order = Dealing.of(keys, KeyForm.of(keys.type(), true), partitions, 0, scope);
        return new Lookup(
                Selecting.take(keys, order.origins(), scope), order, scope.allocate(keys.length(), Integer.BYTES));
    }

    /// On all threads.
    void find(List<Lookup> lookups) {
        Parallel.forEach(partitions, partition -> {
            Part part = parts.get(partition);
            BiConsumer<ArrayData, Buffer> finder = part.table.finder(Words.BLOCK);
            for (Lookup lookup : lookups) {
                Portion own = lookup.portion(partition);
                Buffer ids = own.in(lookup.found, Integer.BYTES);
                Apart.run(() -> {
                    finder.accept(own.rows(), ids);
                    toRows(ids, part.rows);
                });
            }
        });
    }

    private static Part build(KeyForm form, List<Portion> portions, List<Lookup> dealt, int partition, Scope scope) {
        Buffer rows = scope.allocate(
                1
                        + dealt.stream()
                                .mapToLong(each -> each.portion(partition).length())
                                .sum(),
                Integer.BYTES);
        rows.setInt(0, -1);
        try (KeyTable table = new KeyTable(form)) {
            table.expect(rows.size() / Integer.BYTES);
            for (int i = 0; i < dealt.size(); i++) {
                Portion own = dealt.get(i).portion(partition);
                Buffer ids = own.in(dealt.get(i).found, Integer.BYTES);
                Buffer origins = dealt.get(i).order.origins().buffer(0);
                int before = table.size();
                table.add(own.rows(), own.start(), ids);
                Buffer places = table.firstRows();
                for (long id = before; id < table.size(); id++) {
                    rows.setInt(id + 1, (int)
                            (portions.get(i).start() + origins.getUnsigned(places.getLong(id), Short.BYTES)));
                }
                toRows(ids, rows);
            }
            return new Part(scope.hold(table), rows);
        }
    }

    private static void toRows(Buffer ids, Buffer rows) {
        for (int i = 0, count = (int) (ids.size() / Integer.BYTES); i < count; i++) {
            int id = ids.getInt(i);
            ids.setInt(i, rows.getInt((id | id >> (Integer.SIZE - 1)) + 1L));
        }
    }
}
