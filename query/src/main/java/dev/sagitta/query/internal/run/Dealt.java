package dev.sagitta.query.internal.run;

import dev.sagitta.compute.internal.hash.Dealing;
import dev.sagitta.compute.internal.hash.KeyForm;
import dev.sagitta.compute.internal.select.Selecting;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.memory.Scope;

/// A batch with its rows in order of partition.
///
/// @param bounds where each partition starts, and then the length
@SuppressWarnings("ArrayRecordComponent") // Never compared, and never changed.
public record Dealt(Batch batch, int[] bounds) implements Piece {
    public static final int PARTITIONS = 64;

    /// How many times rows can be dealt, each time by other bits of their hash.
    public static final int LEVELS = 3;

    /// `keys` has one for each row, and there are no more than [Pieces#ROWS].
    public static Dealt of(ArrayData rows, ArrayData keys, int level) {
        try (Scope scratch = Scope.open()) {
            Dealing order = Dealing.of(keys, KeyForm.of(keys.type(), true), PARTITIONS, level, scratch);
            return new Dealt(Batch.holding(Selecting.take(rows, order.origins(), scratch)), order.bounds());
        }
    }

    public int size(int partition) {
        return bounds[partition + 1] - bounds[partition];
    }

    public ArrayData rows(int partition) {
        return batch.rows().slice(bounds[partition], size(partition));
    }

    @Override
    public void close() {
        batch.close();
    }
}
