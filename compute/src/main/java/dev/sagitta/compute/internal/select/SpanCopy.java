package dev.sagitta.compute.internal.select;

import dev.sagitta.compute.internal.run.Pieces;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.loop.Shape;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Scope;
import java.lang.invoke.MethodHandles;
import java.util.List;

/// Selects from strings or binaries with offsets: first where each value starts and ends, then the bytes.
interface SpanCopy {
    Shape<Integer, SpanCopy> LOOP = new Shape<>(MethodHandles.lookup(), "SpanCopyLoop", SpanCopy.class);

    /// The result's offsets and data.
    static List<Buffer> select(ArrayData data, Selection selection, Scope scope) {
        int width = data.layout().width();
        SpanCopy loop = LOOP.of(width);
        Pieces pieces = Pieces.of(selection.length());
        try (Scope scratch = Scope.open()) {
            Buffer bounds = data.rows(0);
            Buffer starts = selection.values(bounds, width, scratch);
            Buffer ends = selection.values(bounds.from(Math.min(width, bounds.size())), width, scratch);
            long[] landings = pieces.starts(piece -> loop.bytes(starts, ends, piece.from(), piece.to()));
            Buffer bytes = scope.allocate(data.layout().checkOffset(landings[pieces.count()]));
            Buffer offsets = scope.allocate(selection.length() + 1, width);
            offsets.set(0, width, 0);
            pieces.forEach(piece -> loop.copy(
                    data.buffer(1),
                    starts.slice(piece.from() * width, piece.length() * width),
                    ends.slice(piece.from() * width, piece.length() * width),
                    bytes.slice(0, landings[piece.index() + 1]),
                    landings[piece.index()],
                    offsets.from((piece.from() + 1) * width)));
            return List.of(offsets, bytes);
        }
    }

    /// The bytes in these spans together.
    long bytes(Buffer starts, Buffer ends, long from, long to);

    /// Copies the spans to `out` from `landing` to its end, and writes where each one ends to `outEnds`.
    void copy(Buffer source, Buffer starts, Buffer ends, Buffer out, long landing, Buffer outEnds);
}
