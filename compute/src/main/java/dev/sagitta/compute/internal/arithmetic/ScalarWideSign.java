package dev.sagitta.compute.internal.arithmetic;

import dev.sagitta.compute.internal.run.Signs;
import dev.sagitta.core.internal.loop.Shape;
import dev.sagitta.core.internal.memory.Buffer;
import java.lang.invoke.MethodHandles;

/// Nothing overflows, as a decimal's range is the same on both sides of zero.
final class ScalarWideSign implements WideSignLoop {
    private static final Spec SPEC = Shape.constants(MethodHandles.lookup(), Spec.class);
    private static final Lanewise OPERATION = SPEC.operation();
    private static final int WORDS = SPEC.words();

    @Override
    public void run(Buffer values, long length, Buffer out) {
        for (long row = 0; row < length; row++) {
            long negative = values.getLong(row * WORDS + WORDS - 1) >> (Long.SIZE - 1);
            if (OPERATION == Lanewise.SIGN) {
                out.setLong(row, negative | Signs.bit(Signs.nonZero(anyBits(values, row * WORDS))));
            } else {
                negate(values, row * WORDS, OPERATION == Lanewise.NEGATE ? -1 : negative, out);
            }
        }
    }

    private static long anyBits(Buffer values, long first) {
        long low = values.getLong(first) | values.getLong(first + 1);
        return WORDS == 2 ? low : low | values.getLong(first + 2) | values.getLong(first + 3);
    }

    /// Complements and adds one if `flip` is -1, and copies if it is 0.
    private static void negate(Buffer values, long first, long flip, Buffer out) {
        long carry = negate(values, first + 1, flip, negate(values, first, flip, -flip, out), out);
        if (WORDS > 2) {
            negate(values, first + 3, flip, negate(values, first + 2, flip, carry, out), out);
        }
    }

    /// One word. Returns the carry into the next.
    private static long negate(Buffer values, long word, long flip, long carry, Buffer out) {
        long sum = (values.getLong(word) ^ flip) + carry;
        out.setLong(word, sum);
        return carry & Signs.bit(~Signs.nonZero(sum));
    }
}
