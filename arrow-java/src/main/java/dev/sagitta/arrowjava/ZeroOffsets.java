package dev.sagitta.arrowjava;

import static java.util.Objects.requireNonNull;

import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Layout;
import dev.sagitta.core.internal.data.Trim;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Scope;
import java.util.List;
import java.util.stream.IntStream;

/// Arrow Java knows no offsets, so a slice must point its buffers at its first row. Unlike [Trim], this leaves
/// what they point into alone, and so copies only bitmaps that start inside a byte, and sliced runs and dense unions.
final class ZeroOffsets {
    private ZeroOffsets() {}

    /// The result is valid while both `data` and `scope` are held.
    static ArrayData of(ArrayData data, Scope scope) {
        boolean rebuilt = switch (data.layout().kind()) {
            case RUN_END -> !isWhole(data);
            case DENSE_UNION -> !isCompact(data);
            default -> false;
        };
        return moved(rebuilt ? Trim.of(data, scope) : data, scope);
    }

    private static ArrayData moved(ArrayData data, Scope scope) {
        long nulls = data.nullCount();
        return new ArrayData(
                data.type(),
                data.length(),
                0,
                nulls,
                nulls == 0 ? null : data.valid().rebased(data.length(), scope),
                IntStream.range(0, data.buffers().size())
                        .mapToObj(slot -> buffer(data, slot, scope))
                        .toList(),
                IntStream.range(0, data.children().size())
                        .mapToObj(index -> of(child(data, index), scope))
                        .toList(),
                data.hasDictionary() ? of(data.dictionary(), scope) : null);
    }

    private static Buffer buffer(ArrayData data, int slot, Scope scope) {
        List<Layout.Slot> slots = data.layout().slots();
        return switch (slot < slots.size() ? slots.get(slot).role() : Layout.Role.DATA) {
            case DATA -> data.buffer(slot);
            case BITS ->
                data.length() == 0 ? Buffer.EMPTY : requireNonNull(data.bits().rebased(data.length(), scope));
            default -> data.rows(slot);
        };
    }

    private static ArrayData child(ArrayData data, int index) {
        if (data.length() == 0) {
            return data.child(index).slice(0, 0);
        }
        return switch (data.layout().kind()) {
            case STRUCT, SPARSE_UNION -> data.field(index);
            case FIXED_LIST ->
                data.child(0).slice(data.start(0), data.length() * data.layout().width());
            case LIST -> data.child(0).slice(0, data.start(data.length()));
            default -> data.child(index);
        };
    }

    /// Arrow Java cuts each child of a dense union to the number of rows that choose it.
    private static boolean isCompact(ArrayData union) {
        int[] used = new int[Byte.MAX_VALUE + 1];
        Buffer ids = union.rows(0);
        Buffer starts = union.rows(1);
        for (long row = 0; row < union.length(); row++) {
            if (starts.getInt(row) != used[(int) ids.getUnsigned(row, 1)]++) {
                return false;
            }
        }
        return true;
    }

    private static boolean isWhole(ArrayData runs) {
        ArrayData ends = runs.child(0);
        return runs.offset() == 0
                && ends.length() > 0
                && ends.rows(0).getUnsigned(ends.length() - 1, ends.layout().width()) == runs.length();
    }
}
