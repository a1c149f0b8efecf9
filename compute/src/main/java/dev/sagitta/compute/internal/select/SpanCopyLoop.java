package dev.sagitta.compute.internal.select;

import dev.sagitta.core.internal.loop.Shape;
import dev.sagitta.core.internal.loop.Width;
import dev.sagitta.core.internal.memory.Buffer;
import java.lang.invoke.MethodHandles;

final class SpanCopyLoop implements SpanCopy {
    private static final int WIDTH = Shape.constants(MethodHandles.lookup(), Integer.class);
    private static final Width OFFSET = Width.of(WIDTH);
    // Most values are short. Copying this many bytes whatever their length avoids a branch on it.
    private static final int BLOCK = 32;

    @Override
    public long bytes(Buffer starts, Buffer ends, long from, long to) {
        long total = 0;
        for (long row = from; row < to; row++) {
            total += OFFSET.get(ends, row) - OFFSET.get(starts, row);
        }
        return total;
    }

    @Override
    public void copy(Buffer source, Buffer starts, Buffer ends, Buffer out, long landing, Buffer outEnds) {
        long at = landing;
        for (long row = 0, count = starts.size() / WIDTH; row < count; row++) {
            long start = OFFSET.get(starts, row);
            long size = OFFSET.get(ends, row) - start;
            if (size <= BLOCK && start + BLOCK <= source.size() && at + BLOCK <= out.size()) {
                source.copyWords(start, out, at, BLOCK / Long.BYTES);
            } else {
                source.copyTo(start, out, at, size);
            }
            at += size;
            OFFSET.set(outEnds, row, at);
        }
    }
}
