package dev.sagitta.compute.internal.time;

import dev.sagitta.compute.internal.elementwise.BinaryLoop;
import dev.sagitta.core.internal.data.Bitmap;
import dev.sagitta.core.internal.loop.Shape;
import dev.sagitta.core.internal.memory.Buffer;
import java.lang.invoke.MethodHandles;

final class ScalarDifference implements DifferenceLoop {
    private static final Spec SPEC = Shape.constants(MethodHandles.lookup(), Spec.class);
    private static final long FACTOR = SPEC.factor();
    private static final int WIDTH = SPEC.place().width();
    private static final int INDEX = SPEC.place().index();
    private static final int COUNT = SPEC.place().count();
    private static final long LEAST = SPEC.least();
    private static final long GREATEST = SPEC.greatest();
    private static final boolean START_CONSTANT = SPEC.startConstant();
    private static final boolean END_CONSTANT = SPEC.endConstant();

    @Override
    public long run(Buffer start, Buffer end, Buffer out, Bitmap valid, long from, long to) {
        for (long row = from; row < to; row++) {
            long first = start.getLong(START_CONSTANT ? 0 : row);
            long last = end.getLong(END_CONSTANT ? 0 : row);
            long difference = last - first;
            if ((((last ^ first) & (last ^ difference)) < 0 || difference < LEAST || difference > GREATEST)
                    && valid.get(row)) {
                return row;
            }
            out.set(row * COUNT + INDEX, WIDTH, difference * FACTOR);
        }
        return BinaryLoop.DONE;
    }
}
