package dev.sagitta.text.internal.write;

import dev.sagitta.compute.internal.run.VectorCopy;
import dev.sagitta.compute.internal.text.scan.Marks;
import dev.sagitta.core.internal.loop.Shape;
import dev.sagitta.core.internal.memory.Buffer;
import java.lang.invoke.MethodHandles;

final class CopyingLoop implements Copying {
    private static final boolean VECTORS = Shape.constants(MethodHandles.lookup(), Boolean.class);
    private static final int BLOCK = VectorCopy.WIDE;
    private static final long START = 0xFFFF_FFFFL;

    @Override
    public void copy(Buffer source, long[] spans, int count, Buffer target, long landing) {
        long at = landing;
        for (int index = 0; index < count; index++) {
            // A loop of its own for the common case: with an inner loop, the JIT would reload all else.
            for (; index < count && spans[index] >> Integer.SIZE <= BLOCK; index++) {
                block(source, spans[index] & START, target, at);
                at += spans[index] >> Integer.SIZE;
            }
            if (index < count) {
                long size = spans[index] >> Integer.SIZE;
                for (long start = spans[index] & START, done = 0; done < size; done += BLOCK) {
                    block(source, start + done, target, at + done);
                }
                at += size;
            }
        }
    }

    @Override
    public void escape(Tokens tokens, Marks marks, long[] escapes, Buffer grown, Buffer target) {
        Buffer source = tokens.bytes();
        long end = tokens.size();
        long done = 0;
        long at = 0;
        long count = 0;
        for (long first = 0; first < end; first += Long.SIZE) {
            for (long left = marks.word(first, end); left != 0; left &= left - 1) {
                long mark = first + Long.numberOfTrailingZeros(left);
                copy(source, done, mark - done, target, at);
                at += mark - done;
                long escape = escapes[source.getByte(mark)];
                target.setLongAt(at, escape);
                at += escape >>> LENGTH_SHIFT;
                done = mark + 1;
                grown.setInt(++count, (int) (at - done));
            }
        }
        source.copyTo(done, target, at, end - done);
    }

    private static void copy(Buffer source, long start, long size, Buffer target, long at) {
        if (size > 2 * BLOCK || start > source.size() - 2 * BLOCK) {
            source.copyTo(start, target, at, size);
        } else {
            block(source, start, target, at);
            block(source, start + BLOCK, target, at + BLOCK);
        }
    }

    /// A short text is copied as a whole block, which avoids a branch on its length.
    private static void block(Buffer source, long start, Buffer target, long at) {
        if (VECTORS) {
            VectorCopy.wide(source, start, target, at);
        } else {
            source.copyShort(start, target, at, BLOCK);
        }
    }
}
