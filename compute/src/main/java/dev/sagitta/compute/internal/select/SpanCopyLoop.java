package dev.sagitta.compute.internal.select;

import dev.sagitta.compute.internal.run.Pieces;
import dev.sagitta.compute.internal.run.VectorCopy;
import dev.sagitta.core.internal.loop.Shape;
import dev.sagitta.core.internal.memory.Buffer;
import java.lang.invoke.MethodHandles;

final class SpanCopyLoop implements SpanCopy {
    private static final Spec SPEC = Shape.constants(MethodHandles.lookup(), Spec.class);
    private static final int WIDTH = SPEC.width();
    private static final int BLOCK = SPEC.block();
    private static final boolean VECTORS = SPEC.vectors();
    private static final boolean SCATTERED = SPEC.scattered();
    private static final int WINDOW = 2048;

    @Override
    public long total(Buffer starts, Buffer ends, long from, long to) {
        long total = 0;
        for (long row = from; row < to; row++) {
            total += ends.getSigned(row, WIDTH) - starts.getSigned(row, WIDTH);
        }
        return total;
    }

    @Override
    public void copy(Buffer source, SelectedSpans spans, Pieces.Piece piece, Buffer out, Buffer offsets) {
        long at = spans.landings()[piece.index()];
        for (long from = piece.from(); from < piece.to(); from += WINDOW) {
            long to = Math.min(piece.to(), from + WINDOW);
            if (SCATTERED) {
                // Stored, and at once overwritten, so that the JIT keeps the loads.
                offsets.set(from + 1, WIDTH, touch(source, spans.starts(), from, to));
            }
            at = copy(source, spans, from, to, out, at, offsets);
        }
    }

    /// Brings the spans into cache. So short a loop has many more misses in flight than the copy can.
    private static long touch(Buffer source, Buffer starts, long from, long to) {
        long seen = 0;
        for (long row = from; row < to; row++) {
            long start = starts.getSigned(row, WIDTH);
            seen += start < source.size() ? source.getByte(start) : 0;
        }
        return seen;
    }

    /// Returns where the last span ends.
    private static long copy(
            Buffer source, SelectedSpans spans, long from, long to, Buffer out, long landing, Buffer offsets) {
        Buffer starts = spans.starts();
        Buffer ends = spans.ends();
        long lastStart = source.size() - BLOCK;
        long lastLanding = out.size() - BLOCK;
        long at = landing;
        for (long row = from; row < to; row++) {
            // A loop of its own for the common case: a call anywhere in a loop makes the JIT reload all else.
            for (; row < to; row++) {
                long start = starts.getSigned(row, WIDTH);
                long size = ends.getSigned(row, WIDTH) - start;
                if (size > BLOCK || start > lastStart || at > lastLanding) {
                    break;
                }
                if (!VECTORS) {
                    source.copyShort(start, out, at, BLOCK);
                } else if (BLOCK == VectorCopy.NARROW) {
                    VectorCopy.narrow(source, start, out, at);
                } else {
                    VectorCopy.wide(source, start, out, at);
                    if (BLOCK > VectorCopy.WIDE) {
                        VectorCopy.wide(source, start + VectorCopy.WIDE, out, at + VectorCopy.WIDE);
                    }
                }
                at += size;
                offsets.set(row + 1, WIDTH, at);
            }
            if (row < to) {
                long size = ends.getSigned(row, WIDTH) - starts.getSigned(row, WIDTH);
                source.copyTo(starts.getSigned(row, WIDTH), out, at, size);
                at += size;
                offsets.set(row + 1, WIDTH, at);
            }
        }
        return at;
    }
}
