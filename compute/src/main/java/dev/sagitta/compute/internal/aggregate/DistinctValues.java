package dev.sagitta.compute.internal.aggregate;

import dev.sagitta.compute.CountMode;
import dev.sagitta.compute.internal.hash.Distinct;
import dev.sagitta.compute.internal.hash.KeyForm;
import dev.sagitta.compute.internal.sort.Sorter;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Bitmap;
import dev.sagitta.core.internal.data.Chunks;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.type.DataType;
import dev.sagitta.type.Types;

/// Each group's distinct values, as a list or as their number.
final class DistinctValues extends Keeper {
    // Kept rows are hashed again with the new ones, so it pays to wait.
    private static final int LEAST_THINNED = 1 << 20;

    private final CountMode mode;
    private final boolean counts;

    DistinctValues(DataType type, CountMode mode, boolean counts) {
        super(type, Quorum.NONE, LEAST_THINNED);
        KeyForm.of(type, false);
        this.mode = mode;
        this.counts = counts;
    }

    /// For a whole column, without keeping or decoding it.
    static long count(Chunks column, CountMode mode, Scope scope) {
        Distinct distinct = Distinct.of(column, Distinct.Extra.NOTHING, false, scope);
        int nulls = distinct.nullId() < 0 ? 0 : 1;
        return Counts.of(mode, distinct.size() - nulls, nulls);
    }

    @Override
    Grouped thinned(Grouped rows, Scope scope) {
        return rows.take(rows.distinct(Distinct.Extra.NOTHING, false, scope).firstRows(), scope);
    }

    @Override
    ArrayData results(Grouped rows, Scope scope) {
        Grouped distinct = thinned(rows, scope);
        Bitmap valid = validity(distinct.rows().combine(scope), scope);
        Bitmap chosen = switch (mode) {
            case ALL -> Bitmap.ALL_SET;
            case ONLY_VALID -> valid;
            case ONLY_NULL -> new Bitmap(Results.bits(distinct.length(), row -> !valid.get(row), scope), 0);
        };
        if (counts) {
            Buffer starts = distinct.starts(chosen, groups, scope);
            return Results.words(
                    Types.int64(),
                    groups,
                    _ -> true,
                    group -> starts.getLong(group + 1) - starts.getLong(group),
                    scope);
        }
        return (chosen.isAllSet() ? distinct : distinct.take(Sorter.rows(chosen, distinct.length(), scope), scope))
                .lists(groups, scope);
    }
}
