package dev.sagitta.query.internal.plan;

import dev.sagitta.type.Schema;
import java.util.List;

/// A step with one input, whose columns it keeps unless it has a schema of its own.
interface Stage extends Plan {
    Plan input();

    @Override
    default Schema schema() {
        return input().schema();
    }

    @Override
    default List<Plan> inputs() {
        return List.of(input());
    }
}
