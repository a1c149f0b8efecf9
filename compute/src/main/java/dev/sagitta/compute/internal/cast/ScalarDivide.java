package dev.sagitta.compute.internal.cast;

import dev.sagitta.compute.internal.notation.NearestFloat;
import dev.sagitta.core.internal.data.Bitmap;
import dev.sagitta.core.internal.data.Floats;
import dev.sagitta.core.internal.loop.Shape;
import dev.sagitta.core.internal.memory.Buffer;
import java.lang.invoke.MethodHandles;

/// Gives the floats of decimals whose digits a double holds, as one division of exact numbers is correctly rounded.
final class ScalarDivide implements RescaleLoop {
    private static final Spec SPEC = Shape.constants(MethodHandles.lookup(), Spec.class);
    private static final int WIDTH = SPEC.from().lowest().width();
    private static final int WORDS = Math.max(1, SPEC.from().width() / Long.BYTES);
    private static final int TO_WIDTH = SPEC.to().width();
    private static final double DIVISOR = (double) SPEC.divisor();
    private static final long LEAST = SPEC.least();
    private static final long GREATEST = SPEC.greatest();

    @Override
    public long run(Buffer values, Buffer out, Bitmap valid, long from, long to) {
        for (long row = from; row < to; row++) {
            long digits = values.getSigned(row * WORDS, WIDTH);
            long lost = 0;
            for (int word = 1; word < WORDS; word++) {
                lost |= values.getLong(row * WORDS + word) ^ (digits >> (Long.SIZE - 1));
            }
            double value = (double) digits / DIVISOR;
            if ((lost != 0 || digits < LEAST || digits > GREATEST || NearestFloat.isTie(value, TO_WIDTH))
                    && valid.get(row)) {
                return row;
            }
            out.set(row, TO_WIDTH, Floats.toBits(value, TO_WIDTH));
        }
        return to;
    }
}
