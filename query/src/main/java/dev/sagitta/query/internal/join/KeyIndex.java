package dev.sagitta.query.internal.join;

import dev.sagitta.compute.internal.hash.KeyForm;
import dev.sagitta.compute.internal.hash.KeyTable;
import dev.sagitta.compute.internal.run.Pieces;
import dev.sagitta.compute.internal.run.Portion;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Chunks;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Scope;

/// Gives ids to the distinct keys of the right side, and finds them again. If all keys differ, each id is its row.
interface KeyIndex {
    /// How many ids there are.
    int size();

    /// Writes a 32-bit id for each row, which is negative if the key is not there. Under a null it is anything.
    void find(ArrayData keys, Buffer ids);

    /// Writes each row's id, which for a null is anything. The index is valid while `scope` is open.
    static KeyIndex of(Chunks keys, Buffer ids, boolean maySplit, Scope scope) {
        KeyIndex dense = DenseIndex.of(keys, ids, scope);
        if (dense != null) {
            return dense;
        }
        if (maySplit && keys.length() >= SplitIndex.LEAST_ROWS) {
            return new SplitIndex(keys, ids, scope);
        }
        try (KeyTable table = new KeyTable(KeyForm.of(keys.type(), true))) {
            for (Portion portion : Portion.of(keys, Pieces.ROWS)) {
                table.add(portion.rows(), portion.start(), portion.in(ids, Integer.BYTES));
            }
            return new Hashed(scope.hold(table));
        }
    }

    record Hashed(KeyTable table) implements KeyIndex {
        @Override
        public int size() {
            return table.size();
        }

        @Override
        public void find(ArrayData keys, Buffer ids) {
            table.find(keys, ids);
        }
    }
}
