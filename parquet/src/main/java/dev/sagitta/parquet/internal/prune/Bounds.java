package dev.sagitta.parquet.internal.prune;

import static java.util.Objects.requireNonNull;

import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.BitWriter;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.parquet.internal.encoding.Output;
import dev.sagitta.parquet.internal.schema.Conversions;
import dev.sagitta.parquet.internal.schema.Leaf;
import dev.sagitta.type.DataType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// The bounds in statistics as Arrow values.
public final class Bounds {
    private Bounds() {}

    /// A bound that is missing, or not of the leaf's width, is null. One of a string may end inside a character.
    public static ArrayData of(List<byte @Nullable []> stored, Leaf leaf, DataType type, Scope scope) {
        Output data = new Output(scope);
        Buffer offsets = scope.allocate(stored.size() + 1L, Integer.BYTES).zeroed();
        BitWriter valid = new BitWriter(scope.allocateBits(stored.size()));
        for (int row = 0; row < stored.size(); row++) {
            byte[] given = stored.get(row);
            boolean usable = given != null && (leaf.width() == Leaf.VARYING || given.length == leaf.width());
            byte[] bound = usable ? requireNonNull(given) : new byte[Math.max(0, leaf.width())];
            valid.repeat(usable, 1);
            data.next(bound.length).setBytes(0, bound);
            offsets.setInt(row + 1L, Math.toIntExact(data.size()));
        }
        List<Buffer> buffers =
                leaf.width() == Leaf.VARYING ? List.of(offsets, data.written()) : List.of(data.written());
        return Conversions.toArrow(
                ArrayData.of(leaf.raw(), stored.size(), valid.finish(), buffers, List.of()), leaf, type, false, scope);
    }
}
