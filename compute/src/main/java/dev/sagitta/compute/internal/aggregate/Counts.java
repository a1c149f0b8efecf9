package dev.sagitta.compute.internal.aggregate;

import dev.sagitta.compute.CountMode;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Chunks;
import dev.sagitta.core.internal.data.Nulls;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.type.DataType;
import dev.sagitta.type.Types;

/// How many values or nulls each group has.
final class Counts extends Accumulator {
    private final CountMode mode;

    Counts(DataType type, CountMode mode) {
        super(type, Quorum.NONE);
        this.mode = mode;
    }

    static long of(CountMode mode, long values, long nulls) {
        return (mode == CountMode.ONLY_NULL ? 0 : values) + (mode == CountMode.ONLY_VALID ? 0 : nulls);
    }

    /// Without decoding the column.
    static long of(Chunks column, CountMode mode) {
        long nulls = 0;
        for (ArrayData chunk : column.arrays()) {
            nulls += Nulls.count(chunk);
        }
        return of(mode, column.length() - nulls, nulls);
    }

    @Override
    void addToGroups(ArrayData rows, Buffer ids) {
        if (Nulls.count(rows) > 0) {
            forBlocks(rows, ids, (_, _, _) -> {});
        }
    }

    @Override
    void addToOne(ArrayData rows, Scope scratch) {}

    @Override
    ArrayData results(Scope scope) {
        return Results.words(Types.int64(), groups, _ -> true, group -> of(mode, values(group), nulls(group)), scope);
    }
}
