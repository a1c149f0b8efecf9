package dev.sagitta.compute.internal.select;

import dev.sagitta.compute.internal.run.Pieces;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Layout;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.type.Types;
import dev.sagitta.type.UnionType;
import java.util.List;
import java.util.stream.IntStream;

/// Selects from lists and unions by working out which rows of their children to take.
final class Nested {
    // From this many elements in a list, copying each list whole beats naming each element.
    private static final int LONG_LIST = 64;

    private Nested() {}

    /// Whether lists are short enough on average for [#list] and [#fixedList].
    static boolean hasShortLists(ArrayData lists) {
        return lists.length() > 0 && (lists.start(lists.length()) - lists.start(0)) / lists.length() < LONG_LIST;
    }

    static Parts list(ArrayData lists, Selection selection, Scope scope) {
        int width = lists.layout().width();
        try (Scope scratch = Scope.open()) {
            SelectedSpans spans = SelectedSpans.of(lists, selection, scratch);
            Buffer offsets = spans.allocateOffsets(scope);
            Buffer elements = scratch.allocate(spans.total(), Long.BYTES);
            spans.pieces().forEach(piece -> {
                long at = spans.landings()[piece.index()];
                for (long row = piece.from(); row < piece.to(); row++) {
                    for (long element = spans.starts().getSigned(row, width),
                                    end = spans.ends().getSigned(row, width);
                            element < end;
                            element++) {
                        elements.setLong(at++, element);
                    }
                    offsets.set(row + 1, width, at);
                }
            });
            return new Parts(List.of(offsets), List.of(take(lists.child(0), elements, scope)));
        }
    }

    /// For a selection without null rows.
    static Parts fixedList(ArrayData lists, Selection selection, Scope scope) {
        int size = lists.layout().width();
        ArrayData child = lists.child(0).slice(lists.start(0), lists.length() * size);
        if (child.layout().kind() == Layout.Kind.FIXED
                && child.validity() == null
                && !child.hasDictionary()
                && child.layout().width() <= Long.BYTES) {
            // Each list is one wide value.
            Buffer values =
                    selection.values(child.rows(0), size * child.layout().width(), scope);
            return new Parts(List.of(), List.of(ArrayData.of(child.type(), selection.length() * size, null, values)));
        }
        try (Scope scratch = Scope.open()) {
            Buffer rows = selection.positions(scratch);
            Buffer elements = scratch.allocate(selection.length(), (long) size * Long.BYTES);
            Pieces.of(selection.length()).forEach(piece -> {
                for (long row = piece.from(); row < piece.to(); row++) {
                    long start = rows.getLong(row) * size;
                    for (int element = 0; element < size; element++) {
                        elements.setLong(row * size + element, start + element);
                    }
                }
            });
            return new Parts(List.of(), List.of(take(child, elements, scope)));
        }
    }

    /// For a selection without null rows.
    static Parts denseUnion(ArrayData union, Selection selection, Scope scope) {
        List<Integer> known = ((UnionType) union.type().storage()).typeIds();
        Buffer typeIds = selection.values(union.rows(0), Byte.BYTES, scope);
        Buffer offsets = selection.values(union.rows(1), Integer.BYTES, scope);
        long[] counts = new long[Byte.MAX_VALUE + 1];
        for (long row = 0; row < typeIds.size(); row++) {
            counts[typeIds.getByte(row)]++;
        }
        try (Scope scratch = Scope.open()) {
            Buffer[] picked = new Buffer[counts.length];
            known.forEach(id -> picked[id] = scratch.allocate(union.layout().checkOffset(counts[id]), Long.BYTES));
            int[] next = new int[counts.length];
            for (long row = 0; row < typeIds.size(); row++) {
                int id = typeIds.getByte(row);
                // Neighbours that share a value go on sharing it.
                if (next[id] == 0 || picked[id].getLong(next[id] - 1L) != offsets.getInt(row)) {
                    picked[id].setLong(next[id]++, offsets.getInt(row));
                }
                offsets.setInt(row, next[id] - 1);
            }
            known.forEach(id -> picked[id] = picked[id].slice(0, (long) next[id] * Long.BYTES));
            return new Parts(
                    List.of(typeIds, offsets),
                    IntStream.range(0, known.size())
                            .mapToObj(child -> take(union.child(child), picked[known.get(child)], scope))
                            .toList());
        }
    }

    private static ArrayData take(ArrayData child, Buffer rows, Scope scope) {
        return new Indices(ArrayData.of(Types.int64(), rows.size() / Long.BYTES, null, rows), child.length(), 0)
                .apply(child, scope);
    }
}
