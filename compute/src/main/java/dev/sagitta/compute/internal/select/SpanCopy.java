package dev.sagitta.compute.internal.select;

import dev.sagitta.compute.internal.run.Lanes;
import dev.sagitta.compute.internal.run.Pieces;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.loop.Lane;
import dev.sagitta.core.internal.loop.Shape;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Scope;
import java.lang.invoke.MethodHandles;
import java.util.List;

/// Selects from strings or binaries with offsets.
interface SpanCopy {
    Shape<Spec, SpanCopy> LOOP = new Shape<>(MethodHandles.lookup(), "SpanCopyLoop", SpanCopy.class);

    /// The constants of the loop.
    ///
    /// @param block a value up to this long is copied as this many bytes, which avoids a branch on its length
    /// @param scattered whether the spans come in no order that the processor could foresee
    record Spec(int width, int block, boolean scattered, boolean vectors) {}

    static SpanCopy of(int width, long meanSize, boolean scattered) {
        return LOOP.of(new Spec(width, Lanes.blockFor(meanSize), scattered, Lanes.useMasks(Lane.signed(1))));
    }

    /// The result's offsets and data.
    static Parts select(ArrayData data, Selection selection, Scope scope) {
        try (Scope scratch = Scope.open()) {
            SelectedSpans spans = SelectedSpans.of(data, selection, scratch);
            return new Parts(join(data.buffer(1), spans, !(selection instanceof Mask), scope), List.of());
        }
    }

    /// The offsets and data of at least one span.
    static List<Buffer> join(Buffer source, SelectedSpans spans, boolean scattered, Scope scope) {
        SpanCopy loop = of(spans.width(), spans.total() / (spans.starts().size() / spans.width()), scattered);
        Buffer bytes = scope.allocate(spans.total());
        Buffer offsets = spans.allocateOffsets(scope);
        spans.pieces()
                .forEach(piece ->
                        loop.copy(source, spans, piece, bytes.slice(0, spans.landings()[piece.index() + 1]), offsets));
        return List.of(offsets, bytes);
    }

    /// The lengths of these spans together.
    long total(Buffer starts, Buffer ends, long from, long to);

    /// Copies a piece's spans to the end of `out`, and writes where each one ends to `offsets`.
    void copy(Buffer source, SelectedSpans spans, Pieces.Piece piece, Buffer out, Buffer offsets);
}
