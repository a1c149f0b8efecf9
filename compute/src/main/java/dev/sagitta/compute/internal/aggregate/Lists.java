package dev.sagitta.compute.internal.aggregate;

import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.type.DataType;

/// Each group's rows as a list.
final class Lists extends Keeper {
    Lists(DataType type) {
        super(type, Quorum.NONE, NEVER);
    }

    @Override
    ArrayData results(Grouped rows, Scope scope) {
        return rows.lists(groups, scope);
    }
}
