package dev.sagitta.compute;

import dev.sagitta.array.Array;
import dev.sagitta.array.Datum;
import dev.sagitta.array.FloatArray;
import dev.sagitta.compute.internal.Calls;
import org.jspecify.annotations.Nullable;

/// The part of [Compute] for roots, logarithms and trigonometry.
abstract class RealFunctions extends DigitFunctions {
    /// The square root.
    public static FloatArray<?, ?> sqrt(Array values) {
        return Calls.typed("sqrt", values);
    }

    /// The square root.
    public static <D extends Datum> D sqrt(D values) {
        return Calls.typed("sqrt", values);
    }

    /// The square root; a value outside the domain is an error.
    public static FloatArray<?, ?> sqrtChecked(Array values) {
        return Calls.typed("sqrt_checked", values);
    }

    /// The square root; a value outside the domain is an error.
    public static <D extends Datum> D sqrtChecked(D values) {
        return Calls.typed("sqrt_checked", values);
    }

    /// e to the power of each value.
    public static FloatArray<?, ?> exp(Array values) {
        return Calls.typed("exp", values);
    }

    /// e to the power of each value.
    public static <D extends Datum> D exp(D values) {
        return Calls.typed("exp", values);
    }

    /// `exp(x) - 1`, accurate near zero.
    public static FloatArray<?, ?> expm1(Array values) {
        return Calls.typed("expm1", values);
    }

    /// `exp(x) - 1`, accurate near zero.
    public static <D extends Datum> D expm1(D values) {
        return Calls.typed("expm1", values);
    }

    /// The natural logarithm.
    public static FloatArray<?, ?> ln(Array values) {
        return Calls.typed("ln", values);
    }

    /// The natural logarithm.
    public static <D extends Datum> D ln(D values) {
        return Calls.typed("ln", values);
    }

    /// The natural logarithm; a value outside the domain is an error.
    public static FloatArray<?, ?> lnChecked(Array values) {
        return Calls.typed("ln_checked", values);
    }

    /// The natural logarithm; a value outside the domain is an error.
    public static <D extends Datum> D lnChecked(D values) {
        return Calls.typed("ln_checked", values);
    }

    /// The logarithm to base 2.
    public static FloatArray<?, ?> log2(Array values) {
        return Calls.typed("log2", values);
    }

    /// The logarithm to base 2.
    public static <D extends Datum> D log2(D values) {
        return Calls.typed("log2", values);
    }

    /// The logarithm to base 2; a value outside the domain is an error.
    public static FloatArray<?, ?> log2Checked(Array values) {
        return Calls.typed("log2_checked", values);
    }

    /// The logarithm to base 2; a value outside the domain is an error.
    public static <D extends Datum> D log2Checked(D values) {
        return Calls.typed("log2_checked", values);
    }

    /// The logarithm to base 10.
    public static FloatArray<?, ?> log10(Array values) {
        return Calls.typed("log10", values);
    }

    /// The logarithm to base 10.
    public static <D extends Datum> D log10(D values) {
        return Calls.typed("log10", values);
    }

    /// The logarithm to base 10; a value outside the domain is an error.
    public static FloatArray<?, ?> log10Checked(Array values) {
        return Calls.typed("log10_checked", values);
    }

    /// The logarithm to base 10; a value outside the domain is an error.
    public static <D extends Datum> D log10Checked(D values) {
        return Calls.typed("log10_checked", values);
    }

    /// `ln(1 + x)`, accurate near zero.
    public static FloatArray<?, ?> log1p(Array values) {
        return Calls.typed("log1p", values);
    }

    /// `ln(1 + x)`, accurate near zero.
    public static <D extends Datum> D log1p(D values) {
        return Calls.typed("log1p", values);
    }

    /// `ln(1 + x)`, accurate near zero; a value outside the domain is an error.
    public static FloatArray<?, ?> log1pChecked(Array values) {
        return Calls.typed("log1p_checked", values);
    }

    /// `ln(1 + x)`, accurate near zero; a value outside the domain is an error.
    public static <D extends Datum> D log1pChecked(D values) {
        return Calls.typed("log1p_checked", values);
    }

    /// The sine of an angle in radians.
    public static FloatArray<?, ?> sin(Array values) {
        return Calls.typed("sin", values);
    }

    /// The sine of an angle in radians.
    public static <D extends Datum> D sin(D values) {
        return Calls.typed("sin", values);
    }

    /// The sine of an angle in radians; a value outside the domain is an error.
    public static FloatArray<?, ?> sinChecked(Array values) {
        return Calls.typed("sin_checked", values);
    }

    /// The sine of an angle in radians; a value outside the domain is an error.
    public static <D extends Datum> D sinChecked(D values) {
        return Calls.typed("sin_checked", values);
    }

    /// The cosine of an angle in radians.
    public static FloatArray<?, ?> cos(Array values) {
        return Calls.typed("cos", values);
    }

    /// The cosine of an angle in radians.
    public static <D extends Datum> D cos(D values) {
        return Calls.typed("cos", values);
    }

    /// The cosine of an angle in radians; a value outside the domain is an error.
    public static FloatArray<?, ?> cosChecked(Array values) {
        return Calls.typed("cos_checked", values);
    }

    /// The cosine of an angle in radians; a value outside the domain is an error.
    public static <D extends Datum> D cosChecked(D values) {
        return Calls.typed("cos_checked", values);
    }

    /// The tangent of an angle in radians.
    public static FloatArray<?, ?> tan(Array values) {
        return Calls.typed("tan", values);
    }

    /// The tangent of an angle in radians.
    public static <D extends Datum> D tan(D values) {
        return Calls.typed("tan", values);
    }

    /// The tangent of an angle in radians; a value outside the domain is an error.
    public static FloatArray<?, ?> tanChecked(Array values) {
        return Calls.typed("tan_checked", values);
    }

    /// The tangent of an angle in radians; a value outside the domain is an error.
    public static <D extends Datum> D tanChecked(D values) {
        return Calls.typed("tan_checked", values);
    }

    /// The inverse sine.
    public static FloatArray<?, ?> asin(Array values) {
        return Calls.typed("asin", values);
    }

    /// The inverse sine.
    public static <D extends Datum> D asin(D values) {
        return Calls.typed("asin", values);
    }

    /// The inverse sine; a value outside the domain is an error.
    public static FloatArray<?, ?> asinChecked(Array values) {
        return Calls.typed("asin_checked", values);
    }

    /// The inverse sine; a value outside the domain is an error.
    public static <D extends Datum> D asinChecked(D values) {
        return Calls.typed("asin_checked", values);
    }

    /// The inverse cosine.
    public static FloatArray<?, ?> acos(Array values) {
        return Calls.typed("acos", values);
    }

    /// The inverse cosine.
    public static <D extends Datum> D acos(D values) {
        return Calls.typed("acos", values);
    }

    /// The inverse cosine; a value outside the domain is an error.
    public static FloatArray<?, ?> acosChecked(Array values) {
        return Calls.typed("acos_checked", values);
    }

    /// The inverse cosine; a value outside the domain is an error.
    public static <D extends Datum> D acosChecked(D values) {
        return Calls.typed("acos_checked", values);
    }

    /// The inverse tangent.
    public static FloatArray<?, ?> atan(Array values) {
        return Calls.typed("atan", values);
    }

    /// The inverse tangent.
    public static <D extends Datum> D atan(D values) {
        return Calls.typed("atan", values);
    }

    /// The hyperbolic sine.
    public static FloatArray<?, ?> sinh(Array values) {
        return Calls.typed("sinh", values);
    }

    /// The hyperbolic sine.
    public static <D extends Datum> D sinh(D values) {
        return Calls.typed("sinh", values);
    }

    /// The hyperbolic cosine.
    public static FloatArray<?, ?> cosh(Array values) {
        return Calls.typed("cosh", values);
    }

    /// The hyperbolic cosine.
    public static <D extends Datum> D cosh(D values) {
        return Calls.typed("cosh", values);
    }

    /// The hyperbolic tangent.
    public static FloatArray<?, ?> tanh(Array values) {
        return Calls.typed("tanh", values);
    }

    /// The hyperbolic tangent.
    public static <D extends Datum> D tanh(D values) {
        return Calls.typed("tanh", values);
    }

    /// The inverse hyperbolic sine.
    public static FloatArray<?, ?> asinh(Array values) {
        return Calls.typed("asinh", values);
    }

    /// The inverse hyperbolic sine.
    public static <D extends Datum> D asinh(D values) {
        return Calls.typed("asinh", values);
    }

    /// The inverse hyperbolic cosine.
    public static FloatArray<?, ?> acosh(Array values) {
        return Calls.typed("acosh", values);
    }

    /// The inverse hyperbolic cosine.
    public static <D extends Datum> D acosh(D values) {
        return Calls.typed("acosh", values);
    }

    /// The inverse hyperbolic cosine; a value outside the domain is an error.
    public static FloatArray<?, ?> acoshChecked(Array values) {
        return Calls.typed("acosh_checked", values);
    }

    /// The inverse hyperbolic cosine; a value outside the domain is an error.
    public static <D extends Datum> D acoshChecked(D values) {
        return Calls.typed("acosh_checked", values);
    }

    /// The inverse hyperbolic tangent.
    public static FloatArray<?, ?> atanh(Array values) {
        return Calls.typed("atanh", values);
    }

    /// The inverse hyperbolic tangent.
    public static <D extends Datum> D atanh(D values) {
        return Calls.typed("atanh", values);
    }

    /// The inverse hyperbolic tangent; a value outside the domain is an error.
    public static FloatArray<?, ?> atanhChecked(Array values) {
        return Calls.typed("atanh_checked", values);
    }

    /// The inverse hyperbolic tangent; a value outside the domain is an error.
    public static <D extends Datum> D atanhChecked(D values) {
        return Calls.typed("atanh_checked", values);
    }

    /// The logarithm to any base.
    public static FloatArray<?, ?> logb(Array values, @Nullable Object base) {
        return Calls.typed("logb", values, base);
    }

    /// The logarithm to any base.
    public static <D extends Datum> D logb(D values, @Nullable Object base) {
        return Calls.typed("logb", values, base);
    }

    /// The logarithm to any base; a number that is not positive is an error.
    public static FloatArray<?, ?> logbChecked(Array values, @Nullable Object base) {
        return Calls.typed("logb_checked", values, base);
    }

    /// The logarithm to any base; a number that is not positive is an error.
    public static <D extends Datum> D logbChecked(D values, @Nullable Object base) {
        return Calls.typed("logb_checked", values, base);
    }

    /// The angle of the point (x, y), from -pi to pi.
    public static FloatArray<?, ?> atan2(Array y, @Nullable Object x) {
        return Calls.typed("atan2", y, x);
    }

    /// The angle of the point (x, y), from -pi to pi.
    public static <D extends Datum> D atan2(D y, @Nullable Object x) {
        return Calls.typed("atan2", y, x);
    }

    /// `sqrt(x * x + y * y)`, without overflow on the way.
    public static FloatArray<?, ?> hypot(Array x, @Nullable Object y) {
        return Calls.typed("hypot", x, y);
    }

    /// `sqrt(x * x + y * y)`, without overflow on the way.
    public static <D extends Datum> D hypot(D x, @Nullable Object y) {
        return Calls.typed("hypot", x, y);
    }
}
