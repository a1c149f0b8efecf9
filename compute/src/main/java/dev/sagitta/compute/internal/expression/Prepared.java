package dev.sagitta.compute.internal.expression;

import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.type.DataType;
import java.util.List;
import java.util.function.BiFunction;

/// Expressions that are bound to a schema, with the type of each.
public record Prepared(List<DataType> types, BiFunction<ArrayData, Scope, List<ArrayData>> function) {
    /// A column for each expression, valid while `scope` and the batch are held.
    public List<ArrayData> apply(ArrayData batch, Scope scope) {
        return function.apply(batch, scope);
    }
}
