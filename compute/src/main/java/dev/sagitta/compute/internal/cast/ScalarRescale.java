package dev.sagitta.compute.internal.cast;

import dev.sagitta.core.internal.data.Bitmap;
import dev.sagitta.core.internal.loop.Lane;
import dev.sagitta.core.internal.loop.Shape;
import dev.sagitta.core.internal.memory.Buffer;
import java.lang.invoke.MethodHandles;

final class ScalarRescale implements RescaleLoop {
    private static final Spec SPEC = Shape.constants(MethodHandles.lookup(), Spec.class);
    private static final Lane LOWEST = SPEC.from().lowest();
    private static final int FROM_WORDS = Math.max(1, SPEC.from().width() / Long.BYTES);
    private static final int TO_WIDTH = SPEC.to().width();
    private static final int TO_WORDS = TO_WIDTH / Long.BYTES;
    private static final long DIVISOR = SPEC.divisor();
    private static final long FACTOR = SPEC.factor();
    private static final long LEAST = SPEC.least();
    private static final long GREATEST = SPEC.greatest();
    private static final boolean EXACT = SPEC.exact();
    private static final boolean UNSIGNED = LOWEST.isUnsigned();

    @Override
    public long run(Buffer values, Buffer out, Bitmap valid, long from, long to) {
        for (long row = from; row < to; row++) {
            long digits = LOWEST.read(values, row * FROM_WORDS);
            long sign = digits >> (Long.SIZE - 1);
            long lost = UNSIGNED ? sign : 0;
            for (int word = 1; word < FROM_WORDS; word++) {
                lost |= values.getLong(row * FROM_WORDS + word) ^ sign;
            }
            long kept = digits / DIVISOR;
            lost |= EXACT ? digits - kept * DIVISOR : 0;
            if ((lost != 0 || kept < LEAST || kept > GREATEST) && valid.get(row)) {
                return row;
            }
            out.set(row * Math.max(1, TO_WORDS), Math.min(TO_WIDTH, Long.BYTES), kept * FACTOR);
            long high = FACTOR == 1 ? kept >> (Long.SIZE - 1) : Math.multiplyHigh(kept, FACTOR);
            for (int word = 1; word < TO_WORDS; word++) {
                out.setLong(row * TO_WORDS + word, word == 1 ? high : high >> (Long.SIZE - 1));
            }
        }
        return to;
    }
}
