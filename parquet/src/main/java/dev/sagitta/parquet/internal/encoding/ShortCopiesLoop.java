package dev.sagitta.parquet.internal.encoding;

import dev.sagitta.compute.internal.run.VectorCopy;
import dev.sagitta.core.internal.loop.Shape;
import dev.sagitta.core.internal.memory.Buffer;
import java.lang.invoke.MethodHandles;

final class ShortCopiesLoop implements ShortCopies {
    private static final Spec SPEC = Shape.constants(MethodHandles.lookup(), Spec.class);
    private static final int BLOCK = SPEC.block();
    private static final boolean VECTORS = SPEC.vectors();

    @Override
    public int fromPlain(Buffer plain, long start, int first, int end, Buffer out, long landing, Buffer ends) {
        long last = plain.size() - Long.BYTES - BLOCK;
        long from = start;
        long at = start - (long) first * Integer.BYTES;
        for (int row = first; row < end; row++) {
            long size = from > last ? Long.MAX_VALUE : plain.longAt(from) & 0xFFFF_FFFFL;
            if (size > BLOCK) {
                return row;
            }
            copy(plain, from + Integer.BYTES, out, at);
            from += Integer.BYTES + size;
            at += size;
            ends.setInt(row, (int) (landing + at));
        }
        return end;
    }

    @Override
    public int fromEntries(Buffer entries, Buffer bounds, Buffer indices, int first, int end, Buffer out, long start) {
        long at = start;
        for (int row = first; row < end; row++) {
            long pair = bounds.longAt((long) indices.getInt(row) * Integer.BYTES);
            long from = pair & 0xFFFF_FFFFL;
            long size = (pair >>> Integer.SIZE) - from;
            if (size > BLOCK) {
                return row;
            }
            copy(entries, from, out, at);
            at += size;
        }
        return end;
    }

    @Override
    public int toPlain(Buffer data, long[] starts, long base, int first, int end, Buffer out) {
        long last = data.size() - BLOCK;
        for (int row = first; row < end; row++) {
            long from = starts[row] - base;
            long size = starts[row + 1] - starts[row];
            if (size > BLOCK || from > last) {
                return row;
            }
            long at = from + (long) row * Integer.BYTES;
            out.setLongAt(at, size);
            copy(data, from, out, at + Integer.BYTES);
        }
        return end;
    }

    private static void copy(Buffer source, long from, Buffer out, long to) {
        if (!VECTORS) {
            source.copyShort(from, out, to, BLOCK);
        } else if (BLOCK == VectorCopy.NARROW) {
            VectorCopy.narrow(source, from, out, to);
        } else {
            VectorCopy.wide(source, from, out, to);
            if (BLOCK > VectorCopy.WIDE) {
                VectorCopy.wide(source, from + VectorCopy.WIDE, out, to + VectorCopy.WIDE);
            }
        }
    }
}
