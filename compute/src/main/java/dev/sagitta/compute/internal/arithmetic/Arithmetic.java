package dev.sagitta.compute.internal.arithmetic;

import dev.sagitta.array.Scalar;
import dev.sagitta.compute.internal.cast.Widening;
import dev.sagitta.compute.internal.elementwise.BinaryLoop;
import dev.sagitta.compute.internal.elementwise.ElementFunction;
import dev.sagitta.compute.internal.elementwise.Kernel;
import dev.sagitta.compute.internal.elementwise.Promotion;
import dev.sagitta.compute.internal.run.Failures;
import dev.sagitta.compute.internal.run.Lanes;
import dev.sagitta.core.internal.loop.Lane;
import dev.sagitta.core.internal.loop.Shape;
import dev.sagitta.type.DataType;
import java.lang.invoke.MethodHandles;
import java.util.List;

/// The four operations. Integers report overflow and division by zero; floats follow IEEE 754.
public enum Arithmetic implements ElementFunction {
    ADD("+", "two numbers, or a duration and a date, time, timestamp or duration"),
    SUBTRACT("-", "two numbers, two temporal values of one kind, or a temporal value and then a duration"),
    MULTIPLY("*", "two numbers, or a duration and an integer"),
    DIVIDE("/", "two numbers, two durations, or a duration and then an integer");

    private static final Shape<BinaryLoop.Spec<Arithmetic>, BinaryLoop> SCALAR =
            new Shape<>(MethodHandles.lookup(), "ScalarArithmetic", BinaryLoop.class);
    private static final Shape<BinaryLoop.Spec<Arithmetic>, BinaryLoop> VECTOR =
            new Shape<>(MethodHandles.lookup(), "VectorArithmetic", BinaryLoop.class);

    private static final Shape<BinaryLoop.Spec<Arithmetic>, BinaryLoop> VECTOR_DIVISION =
            new Shape<>(MethodHandles.lookup(), "VectorDivision", BinaryLoop.class);

    final String symbol;
    final String accepted;

    Arithmetic(String symbol, String accepted) {
        this.symbol = symbol;
        this.accepted = accepted;
    }

    @Override
    public Kernel kernel(List<Argument> arguments) {
        DataType left = arguments.get(0).type();
        DataType right = arguments.get(1).type();
        if (Promotion.isNumber(left) && Promotion.isNumber(right)) {
            if (Promotion.meetAsDecimals(left, right)) {
                return DecimalArithmetic.kernel(this, arguments);
            }
            DataType type = Promotion.ofNumbers(left, right);
            return onLanes(type, Lanes.of(type), arguments)
                    .after(Widening.ofNumber(left, type), Widening.ofNumber(right, type));
        }
        Kernel temporal = TemporalArithmetic.kernel(this, arguments);
        if (temporal == null) {
            throw Failures.wrongTypes(List.of(left, right), accepted);
        }
        return temporal;
    }

    /// The kernel for arguments that are stored in `lane`, as the result is.
    Kernel onLanes(DataType resultType, Lane lane, List<Argument> arguments) {
        BinaryLoop.Spec<Arithmetic> spec = BinaryLoop.Spec.of(this, lane, arguments);
        if (this == DIVIDE && !lane.isFloat()) {
            return checked(resultType, (Lanes.useMasks(lane) ? VECTOR_DIVISION : SCALAR).of(spec));
        }
        return checked(resultType, (Lanes.useVectors(lane) ? VECTOR : SCALAR).of(spec));
    }

    /// A kernel that reports the row at which `loop` stops.
    Kernel checked(DataType resultType, BinaryLoop loop) {
        return new Kernel(resultType, work -> {
            long row = loop.run(work);
            if (row != BinaryLoop.DONE) {
                Scalar right = work.valueAt(1, row);
                boolean byZero =
                        this == DIVIDE && right.value() instanceof Number divisor && divisor.doubleValue() == 0;
                throw work.failure(
                        row,
                        work.valueAt(0, row) + " " + symbol + " " + right
                                + (byZero ? " is a division by zero" : " overflows " + resultType));
            }
        });
    }

    static BinaryLoop scalarTwin(BinaryLoop.Spec<Arithmetic> spec) {
        return SCALAR.of(spec);
    }
}
