package dev.sagitta.compute.internal.time;

import dev.sagitta.compute.internal.elementwise.BinaryLoop;
import dev.sagitta.core.internal.data.Bitmap;
import dev.sagitta.core.internal.loop.Shape;
import dev.sagitta.core.internal.memory.Buffer;
import java.lang.invoke.MethodHandles;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

final class ScalarTicks implements TickLoop {
    private static final Spec SPEC = Shape.constants(MethodHandles.lookup(), Spec.class);
    private static final Class<? extends LongUnaryOperator> KIND = SPEC.kind();
    private static final @Nullable LongUnaryOperator CONSTANT = SPEC.constant();
    private static final int WIDTH = SPEC.width();
    private static final int RESULT_WIDTH = SPEC.resultWidth();
    private static final boolean CAN_FAIL = SPEC.canFail();

    @Override
    public long run(LongUnaryOperator given, Buffer values, Buffer out, Bitmap valid, long from, long to) {
        LongUnaryOperator operation = CONSTANT != null ? CONSTANT : KIND.cast(given);
        for (long row = from; row < to; row++) {
            long result = operation.applyAsLong(values.getSigned(row, WIDTH));
            boolean lost = RESULT_WIDTH == Integer.BYTES ? result != (int) result : result == REFUSED;
            if (CAN_FAIL && lost && valid.get(row)) {
                return row;
            }
            out.set(row, RESULT_WIDTH, result);
        }
        return BinaryLoop.DONE;
    }
}
