package dev.sagitta.compute.internal.arithmetic;

import dev.sagitta.compute.internal.cast.Casts;
import dev.sagitta.compute.internal.compare.Limits;
import dev.sagitta.compute.internal.elementwise.BinaryLoop;
import dev.sagitta.compute.internal.elementwise.ElementFunction;
import dev.sagitta.compute.internal.elementwise.Kernel;
import dev.sagitta.compute.internal.elementwise.Promotion;
import dev.sagitta.compute.internal.elementwise.Work;
import dev.sagitta.compute.internal.run.Failures;
import dev.sagitta.compute.internal.run.Lanes;
import dev.sagitta.core.internal.data.Bitmap;
import dev.sagitta.core.internal.loop.Lane;
import dev.sagitta.core.internal.loop.Shape;
import dev.sagitta.type.DataType;
import dev.sagitta.type.FloatType;
import dev.sagitta.type.Types;
import java.lang.invoke.MethodHandles;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Functions of real numbers, computed in doubles. Outside its domain each gives NaN or an infinity.
enum RealFunction implements ElementFunction {
    SQRT(0, Double.POSITIVE_INFINITY),
    EXP,
    EXPM1,
    LN(Double.MIN_VALUE, Double.POSITIVE_INFINITY),
    LOG2(Double.MIN_VALUE, Double.POSITIVE_INFINITY),
    LOG10(Double.MIN_VALUE, Double.POSITIVE_INFINITY),
    LOG1P(Math.nextUp(-1.0), Double.POSITIVE_INFINITY),
    SIN(-Double.MAX_VALUE, Double.MAX_VALUE),
    COS(-Double.MAX_VALUE, Double.MAX_VALUE),
    TAN(-Double.MAX_VALUE, Double.MAX_VALUE),
    ASIN(-1, 1),
    ACOS(-1, 1),
    ATAN,
    SINH,
    COSH,
    TANH,
    ASINH,
    ACOSH(1, Double.POSITIVE_INFINITY),
    ATANH(Math.nextUp(-1.0), Math.nextDown(1.0)),
    /// This one and those below have two arguments.
    LOGB(Double.MIN_VALUE, Double.POSITIVE_INFINITY),
    ATAN2,
    HYPOT,
    POWER;

    static final String ACCEPTED = "numbers";
    static final double LN_2 = Math.log(2);
    /// From here on a square overflows, and the inverse hyperbolic functions are `ln(2x)`.
    static final double HUGE = 0x1p500;
    /// The bits of a double that are clear in a power of two.
    static final long FRACTION = (1L << (Double.PRECISION - 1)) - 1;

    private static final Lane DOUBLES = Lanes.of(Types.float64());
    private static final Shape<BinaryLoop.Spec<RealFunction>, BinaryLoop> SCALAR =
            new Shape<>(MethodHandles.lookup(), "ScalarReal", BinaryLoop.class);
    private static final Shape<BinaryLoop.Spec<RealFunction>, BinaryLoop> VECTOR =
            new Shape<>(MethodHandles.lookup(), "VectorReal", BinaryLoop.class);

    private final double least;
    private final double greatest;

    RealFunction() {
        this(Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY);
    }

    RealFunction(double least, double greatest) {
        this.least = least;
        this.greatest = greatest;
    }

    boolean hasDomain() {
        return least != Double.NEGATIVE_INFINITY;
    }

    @Override
    public Kernel kernel(List<Argument> arguments) {
        return kernel(arguments, false);
    }

    /// With `checked`, a value outside the domain is an error.
    Kernel kernel(List<Argument> arguments, boolean checked) {
        List<DataType> types = Argument.types(arguments);
        if (!types.stream().allMatch(Promotion::isNumber)) {
            throw Failures.wrongTypes(types, ACCEPTED);
        }
        if (this == SQRT && !checked && types.getFirst().equals(Types.float32())) {
            // It rounds exactly, so doubles would only take longer.
            return Lanewise.SQRT.kernel(Types.float32(), arguments);
        }
        BinaryLoop loop =
                (Lanes.useVectors(DOUBLES) ? VECTOR : SCALAR).of(BinaryLoop.Spec.of(this, DOUBLES, arguments));
        Kernel inDoubles = new Kernel(Types.float64(), work -> {
                    for (int i = 0; checked && i < types.size(); i++) {
                        requireDomain(work, i);
                    }
                    loop.run(work);
                })
                .after(types.stream().map(RealFunction::toDouble).toArray(Kernel[]::new));
        DataType result = types.stream().anyMatch(FloatType.class::isInstance)
                ? Promotion.ofNumbers(types.getFirst(), types.getLast())
                : Types.float64();
        return result.equals(Types.float64())
                ? inDoubles
                : inDoubles.then(Casts.kernel(Types.float64(), result, false));
    }

    static BinaryLoop scalarTwin(BinaryLoop.Spec<RealFunction> spec) {
        return SCALAR.of(spec);
    }

    private static @Nullable Kernel toDouble(DataType type) {
        return type.equals(Types.float64()) ? null : Casts.kernel(type, Types.float64(), false);
    }

    private void requireDomain(Work work, int index) {
        Bitmap outside = Limits.outside(
                work.input(index), Double.doubleToLongBits(least), Double.doubleToLongBits(greatest), work.scope());
        Limits.refuse(work, index, outside, row -> work.valueAt(index, row) + " is outside the function's domain");
    }
}
