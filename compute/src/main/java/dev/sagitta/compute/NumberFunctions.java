package dev.sagitta.compute;

import dev.sagitta.array.Array;
import dev.sagitta.array.ChunkedArray;
import dev.sagitta.array.Datum;
import dev.sagitta.array.FloatArray;
import dev.sagitta.array.IntegerArray;
import dev.sagitta.array.NumericArray;
import dev.sagitta.array.Scalar;
import dev.sagitta.compute.internal.Calls;
import org.jspecify.annotations.Nullable;

/// The part of [Compute] for arithmetic.
abstract class NumberFunctions {

    /// `left + right`.
    public static Array add(Array left, @Nullable Object right) {
        return Calls.typed("add", left, right);
    }

    /// `left + right`.
    public static <D extends Datum> D add(D left, @Nullable Object right) {
        return Calls.typed("add", left, right);
    }

    /// `left + right`, for two arrays of numbers.
    public static <A extends NumericArray<?, ?>> A add(A left, A right) {
        return Calls.typed("add", left, right);
    }

    /// `left + right` in the array's own type, which `right` must fit.
    public static <A extends IntegerArray<?, ?>> A add(A left, long right) {
        return Calls.inOwnType("add", left, right);
    }

    /// `left + right` in the array's own type, to which `right` is rounded.
    public static <A extends FloatArray<?, ?>> A add(A left, double right) {
        return Calls.inOwnType("add", left, right);
    }

    /// `left - right`.
    public static Array subtract(Array left, @Nullable Object right) {
        return Calls.typed("subtract", left, right);
    }

    /// `left - right`.
    public static <D extends Datum> D subtract(D left, @Nullable Object right) {
        return Calls.typed("subtract", left, right);
    }

    /// `left - right`, for two arrays of numbers.
    public static <A extends NumericArray<?, ?>> A subtract(A left, A right) {
        return Calls.typed("subtract", left, right);
    }

    /// `left - right` in the array's own type, which `right` must fit.
    public static <A extends IntegerArray<?, ?>> A subtract(A left, long right) {
        return Calls.inOwnType("subtract", left, right);
    }

    /// `left - right` in the array's own type, to which `right` is rounded.
    public static <A extends FloatArray<?, ?>> A subtract(A left, double right) {
        return Calls.inOwnType("subtract", left, right);
    }

    /// `left - right`, with the one value on the left.
    public static Array subtract(Scalar left, Array right) {
        return (Array) Calls.call("subtract", left, right);
    }

    /// `left - right`, with the one value on the left.
    public static ChunkedArray subtract(Scalar left, ChunkedArray right) {
        return (ChunkedArray) Calls.call("subtract", left, right);
    }

    /// `left * right`.
    public static Array multiply(Array left, @Nullable Object right) {
        return Calls.typed("multiply", left, right);
    }

    /// `left * right`.
    public static <D extends Datum> D multiply(D left, @Nullable Object right) {
        return Calls.typed("multiply", left, right);
    }

    /// `left * right`, for two arrays of numbers.
    public static <A extends NumericArray<?, ?>> A multiply(A left, A right) {
        return Calls.typed("multiply", left, right);
    }

    /// `left * right` in the array's own type, which `right` must fit.
    public static <A extends IntegerArray<?, ?>> A multiply(A left, long right) {
        return Calls.inOwnType("multiply", left, right);
    }

    /// `left * right` in the array's own type, to which `right` is rounded.
    public static <A extends FloatArray<?, ?>> A multiply(A left, double right) {
        return Calls.inOwnType("multiply", left, right);
    }

    /// `left / right`. Integers and decimals round toward zero.
    public static Array divide(Array left, @Nullable Object right) {
        return Calls.typed("divide", left, right);
    }

    /// `left / right`. Integers and decimals round toward zero.
    public static <D extends Datum> D divide(D left, @Nullable Object right) {
        return Calls.typed("divide", left, right);
    }

    /// `left / right`, for two arrays of numbers.
    public static <A extends NumericArray<?, ?>> A divide(A left, A right) {
        return Calls.typed("divide", left, right);
    }

    /// `left / right` in the array's own type, which `right` must fit.
    public static <A extends IntegerArray<?, ?>> A divide(A left, long right) {
        return Calls.inOwnType("divide", left, right);
    }

    /// `left / right` in the array's own type, to which `right` is rounded.
    public static <A extends FloatArray<?, ?>> A divide(A left, double right) {
        return Calls.inOwnType("divide", left, right);
    }

    /// `left / right`, with the one value on the left.
    public static Array divide(Scalar left, Array right) {
        return (Array) Calls.call("divide", left, right);
    }

    /// `left / right`, with the one value on the left.
    public static ChunkedArray divide(Scalar left, ChunkedArray right) {
        return (ChunkedArray) Calls.call("divide", left, right);
    }

    /// `left + right`, where integers wrap around.
    public static Array addWrapping(Array left, @Nullable Object right) {
        return Calls.typed("add_wrapping", left, right);
    }

    /// `left + right`, where integers wrap around.
    public static <D extends Datum> D addWrapping(D left, @Nullable Object right) {
        return Calls.typed("add_wrapping", left, right);
    }

    /// `left - right`, where integers wrap around.
    public static Array subtractWrapping(Array left, @Nullable Object right) {
        return Calls.typed("subtract_wrapping", left, right);
    }

    /// `left - right`, where integers wrap around.
    public static <D extends Datum> D subtractWrapping(D left, @Nullable Object right) {
        return Calls.typed("subtract_wrapping", left, right);
    }

    /// `left * right`, where integers wrap around.
    public static Array multiplyWrapping(Array left, @Nullable Object right) {
        return Calls.typed("multiply_wrapping", left, right);
    }

    /// `left * right`, where integers wrap around.
    public static <D extends Datum> D multiplyWrapping(D left, @Nullable Object right) {
        return Calls.typed("multiply_wrapping", left, right);
    }

    /// `left / right`, where integers wrap around.
    public static Array divideWrapping(Array left, @Nullable Object right) {
        return Calls.typed("divide_wrapping", left, right);
    }

    /// `left / right`, where integers wrap around.
    public static <D extends Datum> D divideWrapping(D left, @Nullable Object right) {
        return Calls.typed("divide_wrapping", left, right);
    }

    /// The absolute value.
    public static Array abs(Array values) {
        return Calls.typed("abs", values);
    }

    /// The absolute value.
    public static <D extends Datum> D abs(D values) {
        return Calls.typed("abs", values);
    }

    /// The absolute value.
    public static <A extends NumericArray<?, ?>> A abs(A values) {
        return Calls.typed("abs", values);
    }

    /// The absolute value, where the least integer stays negative.
    public static Array absWrapping(Array values) {
        return Calls.typed("abs_wrapping", values);
    }

    /// The absolute value, where the least integer stays negative.
    public static <D extends Datum> D absWrapping(D values) {
        return Calls.typed("abs_wrapping", values);
    }

    /// `-values`.
    public static Array negate(Array values) {
        return Calls.typed("negate", values);
    }

    /// `-values`.
    public static <D extends Datum> D negate(D values) {
        return Calls.typed("negate", values);
    }

    /// `-values`.
    public static <A extends NumericArray<?, ?>> A negate(A values) {
        return Calls.typed("negate", values);
    }

    /// `-values`, where integers wrap around.
    public static Array negateWrapping(Array values) {
        return Calls.typed("negate_wrapping", values);
    }

    /// `-values`, where integers wrap around.
    public static <D extends Datum> D negateWrapping(D values) {
        return Calls.typed("negate_wrapping", values);
    }

    /// -1, 0 or 1: in a float's own type, int64 for a decimal, and otherwise int8.
    public static Array sign(Array values) {
        return Calls.typed("sign", values);
    }

    /// -1, 0 or 1: in a float's own type, int64 for a decimal, and otherwise int8.
    public static <D extends Datum> D sign(D values) {
        return Calls.typed("sign", values);
    }

    /// The power, which for two integers is exact.
    public static Array power(Array base, @Nullable Object exponent) {
        return Calls.typed("power", base, exponent);
    }

    /// The power, which for two integers is exact.
    public static <D extends Datum> D power(D base, @Nullable Object exponent) {
        return Calls.typed("power", base, exponent);
    }

    /// The power, where integers wrap around.
    public static Array powerWrapping(Array base, @Nullable Object exponent) {
        return Calls.typed("power_wrapping", base, exponent);
    }

    /// The power, where integers wrap around.
    public static <D extends Datum> D powerWrapping(D base, @Nullable Object exponent) {
        return Calls.typed("power_wrapping", base, exponent);
    }
}
