package dev.sagitta.parquet.internal.read;

import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.parquet.internal.schema.Leaf;
import dev.sagitta.type.StringType;
import java.util.List;

/// The values of one leaf in one batch, with room for its nulls.
sealed interface Values permits FixedValues, ByteArrays {
    static Values of(Leaf leaf, Growth growth, Scope scope) {
        return leaf.width() == Leaf.VARYING
                ? new ByteArrays(leaf.stored().storage() instanceof StringType, growth, scope)
                : new FixedValues(leaf.width(), growth, scope);
    }

    /// Adds rows from the first `count` plain values.
    void addPlain(Buffer plain, int count, Structure.Rows rows, Scope scratch);

    /// Adds rows from the entries that 32-bit indices name, which are in range.
    void addEntries(ArrayData dictionary, ArrayData indices, Structure.Rows rows, Scope scratch);

    /// The buffers of the leaf's raw type.
    List<Buffer> finish(Scope owner);
}
