package dev.sagitta.compute.internal.hash;

import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Scope;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/// A [KeyTable] that can also count the rows of each key.
final class Census implements AutoCloseable {
    final KeyTable table;
    private final boolean counting;
    // On the heap, where counting is three times as quick. A census is of one stripe or partition, so it stays small.
    private long[] counts = {};

    Census(KeyForm form, boolean counting) {
        this.table = new KeyTable(form);
        this.counting = counting;
    }

    /// A 64-bit integer for each id, or nothing if it does not count.
    Buffer counts(Scope scope) {
        int size = counting ? table.size() : 0;
        Buffer copy = scope.allocate(size, Long.BYTES);
        copy.setLongs(0, counts, 0, size);
        return copy;
    }

    /// Writes each row's id, if there is a buffer for that.
    void add(ArrayData rows, long firstRow, @Nullable Buffer ids) {
        table.add(rows, firstRow, (block, from) -> {
            if (ids != null) {
                ids.setInts(from, block.ids, 0, block.count);
            }
            if (counting) {
                count(block.ids, block.count, grownCounts());
            }
        });
    }

    void merge(Census other, Buffer mapping) {
        table.merge(other.table, mapping);
        if (counting) {
            long[] totals = grownCounts();
            for (int id = 0; id < other.table.size(); id++) {
                totals[mapping.getInt(id)] += other.counts[id];
            }
        }
    }

    @Override
    public void close() {
        table.close();
    }

    private static void count(int[] ids, int rows, long[] totals) {
        for (int row = 0; row < rows; row++) {
            totals[ids[row]]++;
        }
    }

    private long[] grownCounts() {
        if (counts.length < table.size()) {
            counts = Arrays.copyOf(counts, Math.max(table.size(), 2 * counts.length));
        }
        return counts;
    }
}
