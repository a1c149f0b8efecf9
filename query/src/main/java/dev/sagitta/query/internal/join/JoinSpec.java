package dev.sagitta.query.internal.join;

import dev.sagitta.compute.internal.expression.Prepared;
import dev.sagitta.compute.internal.hash.RowKeys;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.query.Join;
import dev.sagitta.type.DataType;
import dev.sagitta.type.StructType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// What a join does, bound to its inputs.
///
/// @param leftKeys the keys of a left row, in the types that both sides share
/// @param output the columns of the result
public record JoinSpec(
        Join.Kind kind,
        DataType leftType,
        DataType rightType,
        Prepared leftKeys,
        Prepared rightKeys,
        Columns output,
        @Nullable Test test) {

    /// Some columns of a pair of rows.
    ///
    /// @param positions counted through the left columns and then the right ones
    public record Columns(StructType type, List<Integer> positions) {}

    /// The extra condition, and the columns that it reads.
    public record Test(Prepared condition, Columns columns) {}

    ArrayData keys(boolean left, ArrayData rows, Scope scope) {
        return RowKeys.ofComplete((left ? leftKeys : rightKeys).apply(rows, scope), scope);
    }

    int leftColumns() {
        return leftType.children().size();
    }
}
