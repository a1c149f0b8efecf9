package dev.sagitta.compute.internal.time;

import dev.sagitta.compute.internal.elementwise.BinaryLoop;
import dev.sagitta.core.internal.data.Bitmap;
import dev.sagitta.core.internal.loop.Shape;
import dev.sagitta.core.internal.memory.Buffer;
import java.lang.invoke.MethodHandles;
import java.util.function.LongUnaryOperator;

final class ScalarDifference implements DifferenceLoop {
    private static final Spec SPEC = Shape.constants(MethodHandles.lookup(), Spec.class);
    private static final LongUnaryOperator FIELD = SPEC.field();
    private static final long FACTOR = SPEC.factor();
    private static final int WIDTH = SPEC.width();
    private static final int RESULT_WIDTH = SPEC.place().width();
    private static final int INDEX = SPEC.place().index();
    private static final int COUNT = SPEC.place().count();
    private static final long GREATEST = (RESULT_WIDTH == Long.BYTES ? Long.MAX_VALUE : Integer.MAX_VALUE) / FACTOR;
    private static final long LEAST = (RESULT_WIDTH == Long.BYTES ? Long.MIN_VALUE : Integer.MIN_VALUE) / FACTOR;
    private static final boolean START_CONSTANT = SPEC.startConstant();
    private static final boolean END_CONSTANT = SPEC.endConstant();

    @Override
    public long run(Buffer start, Buffer end, Buffer out, Bitmap valid, long from, long to) {
        long constant = START_CONSTANT || END_CONSTANT
                ? FIELD.applyAsLong((START_CONSTANT ? start : end).getSigned(0, WIDTH))
                : 0;
        for (long row = from; row < to; row++) {
            long first = START_CONSTANT ? constant : FIELD.applyAsLong(start.getSigned(row, WIDTH));
            long last = END_CONSTANT && !START_CONSTANT ? constant : FIELD.applyAsLong(end.getSigned(row, WIDTH));
            long difference = last - first;
            if ((((last ^ first) & (last ^ difference)) < 0 || difference < LEAST || difference > GREATEST)
                    && valid.get(row)) {
                return row;
            }
            out.set(row * COUNT + INDEX, RESULT_WIDTH, difference * FACTOR);
        }
        return BinaryLoop.DONE;
    }
}
