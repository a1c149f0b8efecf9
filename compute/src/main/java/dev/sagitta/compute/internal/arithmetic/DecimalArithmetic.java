package dev.sagitta.compute.internal.arithmetic;

import dev.sagitta.compute.internal.cast.Unscaled;
import dev.sagitta.compute.internal.cast.Widening;
import dev.sagitta.compute.internal.elementwise.BinaryLoop;
import dev.sagitta.compute.internal.elementwise.ElementFunction;
import dev.sagitta.compute.internal.elementwise.Kernel;
import dev.sagitta.compute.internal.elementwise.Promotion;
import dev.sagitta.core.internal.loop.Lane;
import dev.sagitta.core.internal.loop.Shape;
import dev.sagitta.type.DataType;
import dev.sagitta.type.DecimalType;
import java.lang.invoke.MethodHandles;
import java.util.List;

/// Exact arithmetic on decimals. The result's type has room for any answer, as far as 76 digits go.
final class DecimalArithmetic {
    private static final int LEAST_QUOTIENT_SCALE = 4;
    private static final Shape<Spec, BinaryLoop> LOOP =
            new Shape<>(MethodHandles.lookup(), "DecimalLoop", BinaryLoop.class);

    private DecimalArithmetic() {}

    /// The constants of a [DecimalLoop].
    ///
    /// @param shift the digits by which a dividend is scaled up
    record Spec(BinaryLoop.Spec<Arithmetic> call, Unscaled left, Unscaled right, Unscaled result, int shift) {}

    static Kernel kernel(Arithmetic operation, List<ElementFunction.Argument> arguments) {
        DataType leftType = arguments.get(0).type();
        DataType rightType = arguments.get(1).type();
        DecimalType left = Promotion.asDecimal(leftType);
        DecimalType right = Promotion.asDecimal(rightType);
        DecimalType type = resultType(operation, left, right);
        boolean sums = operation == Arithmetic.ADD || operation == Arithmetic.SUBTRACT;
        Spec spec = new Spec(
                BinaryLoop.Spec.of(operation, Lane.signed(Long.BYTES), arguments),
                Unscaled.of(sums ? type : leftType),
                Unscaled.of(sums ? type : rightType),
                Unscaled.of(type),
                operation == Arithmetic.DIVIDE ? type.scale() - left.scale() + right.scale() : 0);
        Kernel kernel = operation.checked(type, LOOP.of(spec));
        return sums ? kernel.after(Widening.ofNumber(leftType, type), Widening.ofNumber(rightType, type)) : kernel;
    }

    private static DecimalType resultType(Arithmetic operation, DecimalType left, DecimalType right) {
        return switch (operation) {
            case ADD, SUBTRACT -> Promotion.ofDecimals(left, right, 1);
            case MULTIPLY ->
                Promotion.decimal(left.precision() + right.precision() + 1, left.scale() + right.scale(), left, right);
            case DIVIDE -> {
                int whole = left.precision() - left.scale() + right.scale();
                int wanted = left.scale() + right.precision() - right.scale() + 1;
                // Digits after the point give way to those before it, but a dividend's own are all kept.
                int room = Math.max(DecimalType.maxPrecision(256) - whole, left.scale() - right.scale());
                int scale = Math.max(LEAST_QUOTIENT_SCALE, Math.min(wanted, room));
                yield Promotion.decimal(whole + scale, scale, left, right);
            }
        };
    }
}
