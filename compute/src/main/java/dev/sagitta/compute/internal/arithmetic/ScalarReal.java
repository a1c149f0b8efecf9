package dev.sagitta.compute.internal.arithmetic;

import dev.sagitta.compute.internal.elementwise.BinaryLoop;
import dev.sagitta.core.internal.data.Bitmap;
import dev.sagitta.core.internal.loop.Shape;
import dev.sagitta.core.internal.memory.Buffer;
import java.lang.invoke.MethodHandles;
import java.util.function.DoubleBinaryOperator;

final class ScalarReal implements BinaryLoop {
    private static final Spec<?> SPEC = Shape.constants(MethodHandles.lookup(), Spec.class);
    private static final DoubleBinaryOperator FORMULA = Formulas.of((RealFunction) SPEC.operation());

    @Override
    public long run(Buffer left, Buffer right, Buffer out, Bitmap valid, long from, long to) {
        for (long row = from; row < to; row++) {
            double x = Double.longBitsToDouble(left.getLong(SPEC.leftConstant() ? 0 : row));
            double y = Double.longBitsToDouble(right.getLong(SPEC.rightConstant() ? 0 : row));
            out.setLong(row, Double.doubleToRawLongBits(FORMULA.applyAsDouble(x, y)));
        }
        return DONE;
    }
}
