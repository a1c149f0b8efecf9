package dev.sagitta.text.internal.write;

import dev.sagitta.compute.internal.run.VectorCopy;
import dev.sagitta.compute.internal.text.scan.Marks;
import dev.sagitta.core.internal.loop.Shape;
import dev.sagitta.core.internal.memory.Buffer;
import java.lang.invoke.MethodHandles;

final class CopyingLoop implements Copying {
    private static final boolean VECTORS = Shape.constants(MethodHandles.lookup(), Boolean.class);
    private static final int BLOCK = VectorCopy.WIDE;

    @Override
    public void weave(Tokens[] columns, Tokens literals, int from, int to, Tokens out) {
        Buffer target = out.bytes();
        long at = out.start(from);
        for (int row = from; row < to; row++) {
            for (int column = 0; column < columns.length; column++) {
                at = copy(literals, column, 0, target, at);
                at = copy(columns[column], row, 0, target, at);
            }
            at = copy(literals, columns.length, 0, target, at);
            out.offsets().setInt(row + 1L, (int) at);
        }
    }

    @Override
    public void frame(Tokens tokens, Buffer choices, Tokens sides, int[] cuts, int from, int to, Tokens out) {
        Buffer target = out.bytes();
        long at = out.start(from);
        for (int row = from; row < to; row++) {
            int frame = choices.getByte(row);
            at = copy(sides, 2 * frame, 0, target, at);
            at = copy(tokens, row, cuts[frame], target, at);
            at = copy(sides, 2 * frame + 1, 0, target, at);
            out.offsets().setInt(row + 1L, (int) at);
        }
    }

    @Override
    public void escape(Tokens tokens, Marks marks, long[] escapes, int from, int to, Tokens out) {
        Buffer source = tokens.bytes();
        Buffer target = out.bytes();
        long done = tokens.start(from);
        long end = tokens.start(to);
        long at = out.start(from);
        for (int row = from; ; ) {
            long mark = marks.next(done, end);
            for (; row <= to && tokens.start(row) <= mark; row++) {
                out.offsets().setInt(row, (int) (tokens.start(row) - done + at));
            }
            at = copy(source, done, mark - done, target, at);
            if (mark == end) {
                return;
            }
            long escape = escapes[source.getByte(mark)];
            target.setLongAt(at, escape);
            at += escape >>> LENGTH_SHIFT;
            done = mark + 1;
        }
    }

    private static long copy(Tokens tokens, int row, int cut, Buffer target, long at) {
        long bounds = tokens.offsets().longAt((long) row * Integer.BYTES);
        int start = (int) bounds;
        int size = (int) (bounds >> Integer.SIZE) - start - cut;
        return copy(tokens.bytes(), start, size & ~(size >> (Integer.SIZE - 1)), target, at);
    }

    /// A short text is copied as a whole block, which avoids a branch on its length.
    private static long copy(Buffer source, long start, long size, Buffer target, long at) {
        if (size > BLOCK || start > source.size() - BLOCK) {
            source.copyTo(start, target, at, size);
        } else if (VECTORS) {
            VectorCopy.wide(source, start, target, at);
        } else {
            source.copyShort(start, target, at, BLOCK);
        }
        return at + size;
    }
}
