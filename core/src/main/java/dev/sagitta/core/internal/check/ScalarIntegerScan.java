package dev.sagitta.core.internal.check;

import dev.sagitta.core.internal.loop.Lane;
import dev.sagitta.core.internal.loop.Shape;
import dev.sagitta.core.internal.memory.Buffer;
import java.lang.invoke.MethodHandles;

final class ScalarIntegerScan implements IntegerScan {
    private static final int WIDTH =
            Shape.constants(MethodHandles.lookup(), Lane.class).width();

    @Override
    public boolean neverDecreases(Buffer values, long from, long to) {
        for (long i = from + 1; i < to; i++) {
            if (values.getSigned(i, WIDTH) < values.getSigned(i - 1, WIDTH)) {
                return false;
            }
        }
        return true;
    }

    @Override
    public boolean allAtMost(Buffer values, long from, long to, long limit) {
        for (long i = from; i < to; i++) {
            if (Long.compareUnsigned(values.getUnsigned(i, WIDTH), limit) > 0) {
                return false;
            }
        }
        return true;
    }

    @Override
    public boolean startCharacters(Buffer offsets, long from, long to, Buffer text) {
        for (long i = from; i < to; i++) {
            if (!Utf8.isBoundary(text, offsets.getSigned(i, WIDTH))) {
                return false;
            }
        }
        return true;
    }
}
