package dev.sagitta.parquet.internal.read;

import dev.sagitta.core.internal.data.Bitmap;
import dev.sagitta.core.internal.loop.Shape;
import dev.sagitta.core.internal.memory.Buffer;
import java.lang.invoke.MethodHandles;

final class SpreadLoop implements Spread {
    private static final int WIDTH = Shape.constants(MethodHandles.lookup(), Integer.class);

    @Override
    public void run(Buffer dense, Bitmap valid, long rows, Buffer out) {
        out.slice(0, rows * WIDTH).zeroed();
        long next = 0;
        for (long first = 0; first < rows; first += Long.SIZE) {
            next = place(dense, next, valid.word(first, rows), out, first);
        }
    }

    private static long place(Buffer dense, long from, long valid, Buffer out, long first) {
        long next = from;
        for (long word = valid; word != 0; word &= word - 1) {
            out.set(first + Long.numberOfTrailingZeros(word), WIDTH, dense.getSigned(next++, WIDTH));
        }
        return next;
    }
}
