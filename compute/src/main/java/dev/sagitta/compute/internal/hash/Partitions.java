package dev.sagitta.compute.internal.hash;

import dev.sagitta.compute.internal.run.Portion;
import dev.sagitta.compute.internal.run.Signs;
import dev.sagitta.compute.internal.select.Selecting;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.loop.Parallel;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Scope;
import java.util.List;

/// Finds many distinct values: rows are dealt by hash into partitions, each with a table that fits in cache.
///
/// Rows move only within their portion. A key's id is the number of keys that first appear before it.
final class Partitions {
    private static final int MOST = Dealing.MOST_PARTITIONS;
    private static final int FIRST_APPEARANCE = Integer.MIN_VALUE;

    private final KeyForm form;
    private final Distinct.Extra extra;
    private final Buffer ids;

    /// A portion with its rows in order of partition.
    ///
    /// @param origins the 16-bit place in the portion that each row came from
    /// @param bounds where each partition starts
    @SuppressWarnings("ArrayRecordComponent") // Never compared, and never changed.
    private record Dealt(Portion portion, Buffer origins, int[] bounds) {
        int origin(int row) {
            return (int) origins.getUnsigned(row, Short.BYTES);
        }
    }

    /// What one partition's table found. `numbers` is room for the id in the whole column of each of its keys.
    private record Found(int nullId, Buffer counts, Buffer numbers) {}

    Partitions(KeyForm form, Distinct.Extra extra, Buffer ids) {
        this.form = form;
        this.extra = extra;
        this.ids = ids;
    }

    Distinct run(List<Portion> portions, long rows, Scope scope) {
        int count = Math.clamp(Long.highestOneBit(rows >> 13), 2, MOST);
        try (Scope scratch = Scope.open()) {
            List<Dealt> dealt = Parallel.map(portions.size(), i -> deal(portions.get(i), count, scratch));
            Buffer localIds = scratch.allocate(rows, Integer.BYTES);
            List<Found> found = Parallel.map(count, partition -> search(dealt, partition, localIds, scratch));
            List<Integer> fresh = Parallel.map(
                    dealt.size(), i -> firstAppearances(portions.get(i).in(localIds, Integer.BYTES)));
            long[] firstIds = new long[fresh.size() + 1];
            for (int i = 0; i < fresh.size(); i++) {
                firstIds[i + 1] = firstIds[i] + fresh.get(i);
            }
            long size = firstIds[fresh.size()];
            if (size > Integer.MAX_VALUE) {
                throw KeyTable.tooManyKeys();
            }
            Buffer firstRows = scope.allocate(size, Long.BYTES);
            Buffer counts = scope.allocate(extra == Distinct.Extra.COUNTS ? size : 0, Long.BYTES);
            Parallel.forEach(
                    dealt.size(), i -> number(dealt.get(i), localIds, found, (int) firstIds[i], firstRows, counts));
            Parallel.forEach(
                    extra == Distinct.Extra.IDS ? dealt.size() : 0, i -> writeIds(dealt.get(i), localIds, found));
            Found withNulls = found.getFirst();
            int nullId = withNulls.nullId < 0 ? withNulls.nullId : withNulls.numbers.getInt(withNulls.nullId);
            return new Distinct(nullId, firstRows, counts, ids);
        }
    }

    private Dealt deal(Portion portion, int count, Scope scope) {
        Dealing order = Dealing.of(portion.rows(), form, count, 0, scope);
        ArrayData moved = Selecting.take(portion.rows(), order.origins(), scope);
        return new Dealt(new Portion(moved, portion.start()), order.origins().buffer(0), order.bounds());
    }

    private Found search(List<Dealt> dealt, int partition, Buffer localIds, Scope scope) {
        try (Census census = new Census(form, extra == Distinct.Extra.COUNTS)) {
            for (Dealt each : dealt) {
                int from = each.bounds[partition];
                int rows = each.bounds[partition + 1] - from;
                if (rows > 0) {
                    Portion own = new Portion(each.portion.rows().slice(from, rows), each.portion.start() + from);
                    census.add(own.rows(), own.start(), own.in(localIds, Integer.BYTES));
                }
            }
            Buffer firstRows = census.table.firstRows();
            for (int id = 0; id < census.table.size(); id++) {
                localIds.setInt(firstRows.getLong(id), id | FIRST_APPEARANCE);
            }
            return new Found(
                    census.table.nullId(), census.counts(scope), scope.allocate(census.table.size(), Integer.BYTES));
        }
    }

    private static int firstAppearances(Buffer localIds) {
        int count = 0;
        for (int row = 0, rows = (int) (localIds.size() / Integer.BYTES); row < rows; row++) {
            count += localIds.getInt(row) >>> (Integer.SIZE - 1);
        }
        return count;
    }

    /// Gives ids from `firstId` on to the keys that first appear in one portion.
    private static void number(
            Dealt dealt, Buffer localIds, List<Found> found, int firstId, Buffer firstRows, Buffer counts) {
        Buffer local = dealt.portion.in(localIds, Integer.BYTES);
        int rows = (int) dealt.portion.length();
        // For each row as it came: where its key is, as partition and id there, if it appears first here.
        long[] keys = new long[rows];
        for (int partition = 0; partition < found.size(); partition++) {
            for (int row = dealt.bounds[partition]; row < dealt.bounds[partition + 1]; row++) {
                keys[dealt.origin(row)] = (long) local.getInt(row) << Integer.SIZE | partition;
            }
        }
        int fresh = 0;
        for (int row = 0; row < rows; row++) {
            long key = keys[row];
            keys[fresh] = key | (long) row << Short.SIZE;
            fresh += (int) Signs.bit(key);
        }
        Found[] partitions = found.toArray(Found[]::new);
        for (int i = 0; i < fresh; i++) {
            Found partition = partitions[(int) keys[i] & (MOST - 1)];
            long localId = keys[i] >>> Integer.SIZE & Integer.MAX_VALUE;
            partition.numbers.setInt(localId, firstId + i);
            firstRows.setLong(firstId + (long) i, dealt.portion.start() + ((int) keys[i] >>> Short.SIZE));
            if (counts.size() > 0) {
                counts.setLong(firstId + (long) i, partition.counts.getLong(localId));
            }
        }
    }

    private void writeIds(Dealt dealt, Buffer localIds, List<Found> found) {
        Buffer local = dealt.portion.in(localIds, Integer.BYTES);
        Buffer out = dealt.portion.in(ids, Integer.BYTES);
        for (int partition = 0; partition < found.size(); partition++) {
            Buffer numbers = found.get(partition).numbers;
            for (int row = dealt.bounds[partition]; row < dealt.bounds[partition + 1]; row++) {
                out.setInt(dealt.origin(row), numbers.getInt(local.getInt(row) & ~FIRST_APPEARANCE));
            }
        }
    }
}
