package dev.sagitta.compute.internal.arithmetic;

import dev.sagitta.compute.internal.function.Definition;
import dev.sagitta.compute.internal.round.Rounding;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/// The functions on numbers.
public final class NumberDefinitions {
    public static final String WRAPS = "As the plain name, but integers wrap around.";

    private NumberDefinitions() {}

    public static List<Definition> all() {
        return Stream.of(arithmetic(), signsAndPowers(), Rounding.definitions(), reals(), bits())
                .flatMap(List::stream)
                .toList();
    }

    private static List<Definition> arithmetic() {
        List<Definition> all = new ArrayList<>();
        for (Arithmetic operation : Arithmetic.values()) {
            String rounds = operation == Arithmetic.DIVIDE ? " Integers and decimals round toward zero." : "";
            all.add(Definition.element(operation, "`left " + operation.symbol + " right`." + rounds)
                    .takes(operation.accepted, "left", "right"));
            all.add(Definition.element(Wrapping.valueOf(operation + "_WRAPPING"), WRAPS)
                    .takes("the same", "left", "right"));
        }
        return all;
    }

    private static List<Definition> signsAndPowers() {
        return List.of(
                Definition.element(Signed.ABS, "The absolute value.").takes(Signed.ACCEPTED),
                Definition.element(Signed.ABS_WRAPPING, WRAPS).takes(Signed.ACCEPTED),
                Definition.element(Signed.NEGATE, "`-values`.").takes(Signed.ACCEPTED),
                Definition.element(Signed.NEGATE_WRAPPING, WRAPS).takes(Signed.ACCEPTED),
                Definition.element(
                                Signed.SIGN,
                                "-1, 0 or 1: in a float's own type, int64 for a decimal, and otherwise int8.")
                        .takes(Signed.ACCEPTED),
                Definition.element(
                                Power.POWER,
                                "The power. For two integers it is exact, and the exponent must not be negative.")
                        .takes(RealFunction.ACCEPTED, "base", "exponent"),
                Definition.element(Power.POWER_WRAPPING, WRAPS).takes(RealFunction.ACCEPTED, "base", "exponent"));
    }

    private static List<Definition> reals() {
        List<Definition> all = new ArrayList<>();
        real(all, RealFunction.SQRT, "The square root.");
        real(all, RealFunction.HYPOT, "`sqrt(x * x + y * y)`, without overflow on the way.", "x", "y");
        real(all, RealFunction.EXP, "e to the power of each value.");
        real(all, RealFunction.EXPM1, "`exp(x) - 1`, accurate near zero.");
        real(all, RealFunction.LN, "The natural logarithm.");
        real(all, RealFunction.LOG2, "The logarithm to base 2.");
        real(all, RealFunction.LOG10, "The logarithm to base 10.");
        real(all, RealFunction.LOG1P, "`ln(1 + x)`, accurate near zero.");
        real(all, RealFunction.LOGB, "The logarithm to any base.", "values", "base");
        real(all, RealFunction.SIN, "The sine of an angle in radians.");
        real(all, RealFunction.COS, "The cosine.");
        real(all, RealFunction.TAN, "The tangent.");
        real(all, RealFunction.ASIN, "The inverse sine.");
        real(all, RealFunction.ACOS, "The inverse cosine.");
        real(all, RealFunction.ATAN, "The inverse tangent.");
        real(all, RealFunction.ATAN2, "The angle of the point (x, y), from -pi to pi.", "y", "x");
        real(all, RealFunction.SINH, "The hyperbolic sine.");
        real(all, RealFunction.COSH, "The hyperbolic cosine.");
        real(all, RealFunction.TANH, "The hyperbolic tangent.");
        real(all, RealFunction.ASINH, "The inverse hyperbolic sine.");
        real(all, RealFunction.ACOSH, "The inverse hyperbolic cosine.");
        real(all, RealFunction.ATANH, "The inverse hyperbolic tangent.");
        return all;
    }

    private static void real(List<Definition> all, RealFunction function, String summary, String... arguments) {
        Definition plain = Definition.element(function, summary).takes(RealFunction.ACCEPTED, arguments);
        all.add(plain);
        if (function.hasDomain()) {
            all.add(Definition.element(
                            plain.name() + "_checked",
                            "As the plain name, but a value outside the domain is an error.",
                            given -> function.kernel(given, true))
                    .takes(RealFunction.ACCEPTED, arguments));
        }
    }

    private static List<Definition> bits() {
        String lenient = "As the plain name, but a count out of range leaves the value as it is.";
        return List.of(
                Definition.element(Bitwise.BIT_WISE_AND, "`left & right`.").takes(Bitwise.ACCEPTED, "left", "right"),
                Definition.element(Bitwise.BIT_WISE_OR, "`left | right`.").takes(Bitwise.ACCEPTED, "left", "right"),
                Definition.element(Bitwise.BIT_WISE_XOR, "`left ^ right`.").takes(Bitwise.ACCEPTED, "left", "right"),
                Definition.element(Bitwise.BIT_WISE_NOT, "`~values`.").takes(Bitwise.ACCEPTED),
                Definition.element(
                                Bitwise.SHIFT_LEFT, "`values << count`. The count must be less than the type's bits.")
                        .takes(Bitwise.ACCEPTED, "values", "count"),
                Definition.element(Bitwise.SHIFT_LEFT_WRAPPING, lenient).takes(Bitwise.ACCEPTED, "values", "count"),
                Definition.element(Bitwise.SHIFT_RIGHT, "`values >> count`, which keeps the sign of a signed type.")
                        .takes(Bitwise.ACCEPTED, "values", "count"),
                Definition.element(Bitwise.SHIFT_RIGHT_WRAPPING, lenient).takes(Bitwise.ACCEPTED, "values", "count"));
    }
}
