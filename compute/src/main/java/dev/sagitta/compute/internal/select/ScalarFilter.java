package dev.sagitta.compute.internal.select;

import dev.sagitta.core.internal.loop.Shape;
import dev.sagitta.core.internal.memory.Buffer;
import java.lang.invoke.MethodHandles;

final class ScalarFilter implements FilterLoop {
    private static final int WIDTH = Shape.constants(MethodHandles.lookup(), Integer.class);
    private static final boolean SHORT = Buffer.isShort(WIDTH);

    @Override
    public void run(Buffer values, Buffer keep, long from, long to, Buffer out) {
        long kept = 0;
        for (long first = from; first < to; first += Long.SIZE) {
            long bits = keep.getLong(first >>> 6);
            if (bits == -1L) {
                values.copyTo(first * WIDTH, out, kept * WIDTH, (long) Long.SIZE * WIDTH);
                kept += Long.SIZE;
                continue;
            }
            for (; bits != 0; bits &= bits - 1) {
                copy(values, first + Long.numberOfTrailingZeros(bits), out, kept++);
            }
        }
    }

    private static void copy(Buffer values, long index, Buffer out, long row) {
        if (SHORT) {
            values.copyShort(index * WIDTH, out, row * WIDTH, WIDTH);
        } else {
            values.copyTo(index * WIDTH, out, row * WIDTH, WIDTH);
        }
    }
}
