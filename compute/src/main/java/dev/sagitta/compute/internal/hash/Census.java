package dev.sagitta.compute.internal.hash;

import dev.sagitta.compute.internal.run.Room;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.memory.Buffer;

/// A [KeyTable] that can also count the rows of each key.
final class Census implements AutoCloseable {
    final KeyTable table;
    private final boolean counting;
    private final Room counts = new Room();

    Census(KeyForm form, boolean counting) {
        this.table = new KeyTable(form);
        this.counting = counting;
    }

    /// A 64-bit integer for each id, or nothing if it does not count.
    Buffer counts() {
        return counts.buffer().slice(0, counting ? (long) table.size() * Long.BYTES : 0);
    }

    void add(ArrayData rows, long firstRow, Buffer ids) {
        int before = table.size();
        table.add(rows, firstRow, ids);
        if (counting) {
            count(ids, (int) rows.length(), countsGrownFrom(before));
        }
    }

    void merge(Census other, Buffer mapping) {
        int before = table.size();
        table.merge(other.table, mapping);
        if (counting) {
            Buffer totals = countsGrownFrom(before);
            Buffer added = other.counts();
            for (int id = 0; id < other.table.size(); id++) {
                totals.setLong(mapping.getInt(id), totals.getLong(mapping.getInt(id)) + added.getLong(id));
            }
        }
    }

    @Override
    public void close() {
        table.close();
        counts.close();
    }

    private static void count(Buffer ids, int rows, Buffer totals) {
        for (int row = 0; row < rows; row++) {
            int id = ids.getInt(row);
            totals.setLong(id, totals.getLong(id) + 1);
        }
    }

    private Buffer countsGrownFrom(long before) {
        Buffer totals = counts.reserve((long) table.size() * Long.BYTES);
        totals.slice(before * Long.BYTES, (table.size() - before) * Long.BYTES).zeroed();
        return totals;
    }
}
