package dev.sagitta.compute.internal.aggregate;

import dev.sagitta.compute.internal.run.Signs;
import dev.sagitta.compute.internal.select.Selecting;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Chunks;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.type.DataType;
import dev.sagitta.type.Types;
import org.jspecify.annotations.Nullable;

/// A keeper that needs only two rows of each group.
abstract class Picker extends Keeper {
    static final long NONE = -1;

    private static final int LEAST_THINNED = 256;

    private final Side side;
    private final String firstName;
    private final String secondName;

    Picker(DataType type, Quorum quorum, Side side, String firstName, String secondName) {
        super(type, quorum, LEAST_THINNED);
        this.side = side;
        this.firstName = firstName;
        this.secondName = secondName;
    }

    /// Puts the numbers of its two rows in `pairs` for each group that has any. The others stay [#NONE].
    abstract void pick(ArrayData rows, @Nullable Buffer ids, Buffer pairs, Scope scratch);

    @Override
    final Grouped thinned(Grouped rows, Scope scope) {
        ArrayData all = rows.rows().combine(scope);
        Buffer pairs = pairs(all, rows.ids(), scope);
        long kept = 0;
        for (long i = 0; i < 2L * groups; i++) {
            long row = pairs.getLong(i);
            pairs.setLong(kept, row);
            kept += 1 - Signs.bit(row);
        }
        return new Grouped(Chunks.of(all), rows.ids()).take(pairs.slice(0, kept * Long.BYTES), scope);
    }

    @Override
    final ArrayData results(Grouped rows, Scope scope) {
        ArrayData all = rows.rows().combine(scope);
        Buffer pairs = pairs(all, rows.ids(), scope);
        return side.of(firstName, secondName, end -> {
            ArrayData indices = Results.words(
                    Types.int64(),
                    groups,
                    group -> pairs.getLong(2 * group) != NONE && hasQuorum(group),
                    group -> pairs.getLong(2 * group + end),
                    scope);
            return Selecting.takeCompact(Chunks.of(all), indices, scope);
        });
    }

    @Override
    public final boolean isBounded() {
        return true;
    }

    private Buffer pairs(ArrayData rows, @Nullable Buffer ids, Scope scope) {
        Buffer pairs = scope.allocate(2L * groups, Long.BYTES);
        pairs.view().fill((byte) NONE);
        if (rows.length() > 0) {
            pick(rows, ids, pairs, scope);
        }
        return pairs;
    }
}
