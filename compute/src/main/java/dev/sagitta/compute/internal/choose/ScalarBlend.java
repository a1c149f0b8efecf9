package dev.sagitta.compute.internal.choose;

import dev.sagitta.core.internal.data.Bitmap;
import dev.sagitta.core.internal.loop.Shape;
import dev.sagitta.core.internal.memory.Buffer;
import java.lang.invoke.MethodHandles;

final class ScalarBlend implements BlendLoop {
    private static final Spec SPEC = Shape.constants(MethodHandles.lookup(), Spec.class);
    private static final int WIDTH = SPEC.lane().width();

    @Override
    public void run(Bitmap mask, Buffer ifSet, Buffer ifClear, Buffer out, long from, long to) {
        for (long first = from; first < to; first += Long.SIZE) {
            long word = mask.word(first);
            for (long row = first, end = Math.min(to, first + Long.SIZE); row < end; row++, word >>>= 1) {
                long set = ifSet.getSigned(SPEC.setConstant() ? 0 : row, WIDTH);
                long clear = ifClear.getSigned(SPEC.clearConstant() ? 0 : row, WIDTH);
                out.set(row, WIDTH, clear ^ ((clear ^ set) & -(word & 1)));
            }
        }
    }
}
