package dev.sagitta.array;

import dev.sagitta.core.ArgumentException;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.type.DataType;
import java.util.ArrayList;
import java.util.List;

/// Puts arrays together from a user's existing ones, without a copy, and validates the result.
final class Parts {
    private Parts() {}

    /// An array whose buffers are the values of `buffers`, which have one length and no nulls.
    static Array join(
            DataType type, long length, List<? extends IntegerArray<?, ?>> buffers, List<? extends Array> children) {
        try (Scope scope = Scope.open()) {
            List<Buffer> rows = new ArrayList<>();
            for (IntegerArray<?, ?> buffer : buffers) {
                if (buffer.nullCount() > 0) {
                    throw new ArgumentException("no offset, size or type id may be null; withNulls marks null rows");
                }
                if (buffer.length() != buffers.getFirst().length()) {
                    throw new ArgumentException("each row needs one of each part, but their lengths are "
                            + buffers.getFirst().length() + " and " + buffer.length());
                }
                rows.add(scope.pin(buffer).rows(0));
            }
            return Array.validated(ArrayData.of(
                    type, length, null, rows, children.stream().map(scope::pin).toList()));
        }
    }

    /// Lists or maps, in which row `i` runs from `offsets[i]` up to `offsets[i + 1]`.
    static Array lists(DataType type, IntegerArray<?, ?> offsets, Array elements) {
        if (offsets.length() == 0) {
            throw new ArgumentException("lists need at least one offset");
        }
        return join(type, offsets.length() - 1, List.of(offsets), List.of(elements));
    }
}
