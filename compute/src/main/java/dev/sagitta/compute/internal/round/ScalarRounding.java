package dev.sagitta.compute.internal.round;

import dev.sagitta.compute.internal.elementwise.BinaryLoop;
import dev.sagitta.core.internal.data.Bitmap;
import dev.sagitta.core.internal.data.Floats;
import dev.sagitta.core.internal.loop.Shape;
import dev.sagitta.core.internal.memory.Buffer;
import java.lang.invoke.MethodHandles;

final class ScalarRounding implements BinaryLoop {
    private static final Spec<?> SPEC = Shape.constants(MethodHandles.lookup(), Spec.class);
    private static final FloatRounding.Plan PLAN = (FloatRounding.Plan) SPEC.operation();
    private static final int WIDTH = SPEC.lane().width();

    @Override
    public long run(Buffer values, Buffer stored, Buffer out, Bitmap valid, long from, long to) {
        double factor = PLAN.scales() ? Floats.read(stored, 0, WIDTH) : 1;
        for (long row = from; row < to; row++) {
            double value = Floats.read(values, row, WIDTH);
            out.set(
                    row,
                    WIDTH,
                    Floats.toBits(FloatRounding.round(value, factor, PLAN.dividesFirst(), PLAN.rule(), WIDTH), WIDTH));
        }
        return DONE;
    }
}
