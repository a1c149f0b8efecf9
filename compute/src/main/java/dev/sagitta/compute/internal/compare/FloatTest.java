package dev.sagitta.compute.internal.compare;

import dev.sagitta.compute.internal.elementwise.ElementFunction;
import dev.sagitta.compute.internal.elementwise.Kernel;
import dev.sagitta.compute.internal.elementwise.Promotion;
import dev.sagitta.compute.internal.elementwise.Work;
import dev.sagitta.compute.internal.run.Bits;
import dev.sagitta.compute.internal.run.Failures;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Bitmap;
import dev.sagitta.core.internal.data.Floats;
import dev.sagitta.type.DataType;
import dev.sagitta.type.DurationType;
import dev.sagitta.type.FloatType;
import dev.sagitta.type.Types;
import java.util.List;
import java.util.function.Function;

/// Tests for the special values of floats. Every other number is finite.
public enum FloatTest implements ElementFunction {
    IS_NAN,
    IS_INF,
    IS_FINITE;

    static final String ACCEPTED = "numbers or durations";

    @Override
    public Kernel kernel(List<Argument> arguments) {
        DataType type = arguments.getFirst().type();
        if (!Promotion.isNumber(type) && !(type instanceof DurationType)) {
            throw Failures.wrongTypes(List.of(type), ACCEPTED);
        }
        Function<Work, Bitmap> answers = work -> rows(work.input(0), new Bits(work.length(), work.scope()));
        return type instanceof FloatType
                ? new Kernel(
                        Types.bool(),
                        work -> new Bits(work.length(), work.scope()).write(answers.apply(work), work.out()))
                : Kernel.sharing(
                        Types.bool(),
                        work -> new Bits(work.length(), work.scope()).booleans(answers.apply(work), work.valid()));
    }

    /// The rows, null or not, that pass.
    public Bitmap rows(ArrayData values, Bits bits) {
        if (!(values.type() instanceof FloatType)) {
            return bits.all(this == IS_FINITE);
        }
        if (this == IS_NAN) {
            Bitmap nan = Comparison.NOT_EQUAL.rows(values, values, values.length(), bits.scope());
            return values.length() == bits.length() ? nan : bits.all(nan.get(0));
        }
        int width = values.layout().width();
        long above = Floats.toBits(Double.POSITIVE_INFINITY, width);
        long below = Floats.toBits(Double.NEGATIVE_INFINITY, width);
        return this == IS_INF
                ? Limits.outside(values, below - 1, above - 1, bits.scope())
                : bits.and(
                        Limits.where(values, Comparison.GREATER, below, bits.scope()),
                        Limits.where(values, Comparison.LESS, above, bits.scope()));
    }
}
