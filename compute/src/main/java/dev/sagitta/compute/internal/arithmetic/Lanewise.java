package dev.sagitta.compute.internal.arithmetic;

import dev.sagitta.compute.internal.elementwise.BinaryLoop;
import dev.sagitta.compute.internal.elementwise.ElementFunction;
import dev.sagitta.compute.internal.elementwise.Kernel;
import dev.sagitta.compute.internal.run.Lanes;
import dev.sagitta.core.internal.loop.Shape;
import dev.sagitta.type.DataType;
import java.lang.invoke.MethodHandles;
import java.util.List;

/// Operations on numbers of one lane that never fail: where a result does not fit, it wraps around.
public enum Lanewise {
    ADD,
    SUBTRACT,
    MULTIPLY,
    AND,
    OR,
    XOR,
    /// A count outside the lane's bits leaves the value as it is.
    SHIFT_LEFT,
    SHIFT_RIGHT,
    /// This one and those below use one argument. Only the last four take floats, and the last nothing else.
    NOT,
    ABS,
    NEGATE,
    SIGN,
    SQRT;

    private static final Shape<BinaryLoop.Spec<Lanewise>, BinaryLoop> SCALAR =
            new Shape<>(MethodHandles.lookup(), "ScalarLanewise", BinaryLoop.class);
    private static final Shape<BinaryLoop.Spec<Lanewise>, BinaryLoop> VECTOR =
            new Shape<>(MethodHandles.lookup(), "VectorLanewise", BinaryLoop.class);

    /// The kernel for arguments that are stored as the result is.
    public Kernel kernel(DataType type, List<ElementFunction.Argument> arguments) {
        BinaryLoop.Spec<Lanewise> spec = BinaryLoop.Spec.of(this, Lanes.of(type), arguments);
        return new Kernel(type, (Lanes.useVectors(spec.lane()) ? VECTOR : SCALAR).of(spec)::run);
    }

    static BinaryLoop scalarTwin(BinaryLoop.Spec<Lanewise> spec) {
        return SCALAR.of(spec);
    }
}
