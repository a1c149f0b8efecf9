package dev.sagitta.compute.internal.select;

import dev.sagitta.compute.internal.run.Pieces;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Layout;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Scope;

/// Where the selected strings or lists start and end in their source, and where each piece of them lands.
@SuppressWarnings("ArrayRecordComponent") // Never compared, and never changed.
record SelectedSpans(int width, Buffer starts, Buffer ends, Pieces pieces, long[] landings) {

    static SelectedSpans of(ArrayData data, Selection selection, Scope scratch) {
        int width = data.layout().width();
        Buffer bounds = data.rows(0);
        Buffer starts = selection.values(bounds.slice(0, data.length() * width), width, scratch);
        Buffer ends = selection.values(bounds.from(Math.min(width, bounds.size())), width, scratch);
        return of(data.layout(), starts, ends, selection.length());
    }

    static SelectedSpans of(Layout layout, Buffer starts, Buffer ends, long count) {
        int width = layout.width();
        SpanCopy loop = SpanCopy.of(width, 0, false);
        Pieces pieces = Pieces.of(count);
        long[] landings = pieces.starts(piece -> loop.total(starts, ends, piece.from(), piece.to()));
        layout.checkOffset(landings[pieces.count()]);
        return new SelectedSpans(width, starts, ends, pieces, landings);
    }

    /// The bytes or elements in all the spans.
    long total() {
        return landings[pieces.count()];
    }

    /// The result's offsets, of which the first is written.
    Buffer allocateOffsets(Scope scope) {
        Buffer offsets = scope.allocate(starts.size() + width);
        offsets.set(0, width, 0);
        return offsets;
    }
}
