package dev.sagitta.compute.internal.arithmetic;

import java.util.function.DoubleBinaryOperator;

/// Each [RealFunction] of single values.
final class Formulas {
    private Formulas() {}

    static DoubleBinaryOperator of(RealFunction function) {
        return switch (function) {
            case SQRT -> (x, _) -> Math.sqrt(x);
            case EXP -> (x, _) -> Math.exp(x);
            case EXPM1 -> (x, _) -> Math.expm1(x);
            case LN -> (x, _) -> Math.log(x);
            case LOG2 -> (x, _) -> log2(x);
            case LOG10 -> (x, _) -> Math.log10(x);
            case LOG1P -> (x, _) -> Math.log1p(x);
            case SIN -> (x, _) -> Math.sin(x);
            case COS -> (x, _) -> Math.cos(x);
            case TAN -> (x, _) -> Math.tan(x);
            case ASIN -> (x, _) -> Math.asin(x);
            case ACOS -> (x, _) -> Math.acos(x);
            case ATAN -> (x, _) -> Math.atan(x);
            case SINH -> (x, _) -> Math.sinh(x);
            case COSH -> (x, _) -> Math.cosh(x);
            case TANH -> (x, _) -> Math.tanh(x);
            case ASINH ->
                (x, _) -> Math.copySign(area(Math.abs(x), Math.abs(x), x * x / (1 + Math.sqrt(1 + x * x))), x);
            case ACOSH -> (x, _) -> area(x, x - 1, Math.sqrt(x - 1) * Math.sqrt(x + 1));
            case ATANH -> (x, _) -> Math.copySign(Math.log1p(2 * Math.abs(x) / (1 - Math.abs(x))) / 2, x);
            case LOGB -> (x, base) -> Math.log(x) / Math.log(base);
            case ATAN2 -> Math::atan2;
            case HYPOT -> Math::hypot;
            // In IEEE 754, unlike in Java, 1 to any power is 1, and so is -1 to an infinite one.
            case POWER -> (x, y) -> x == 1 || (x == -1 && Double.isInfinite(y)) ? 1 : Math.pow(x, y);
        };
    }

    private static double log2(double x) {
        double near = Math.log(x) / RealFunction.LN_2;
        return (Double.doubleToRawLongBits(x) & RealFunction.FRACTION) == 0 ? Math.rint(near) : near;
    }

    /// An inverse hyperbolic function of `x`, as the logarithm of one plus two terms that do not cancel.
    private static double area(double x, double term, double other) {
        return x > RealFunction.HUGE ? Math.log1p(x) + RealFunction.LN_2 : Math.log1p(term + other);
    }
}
