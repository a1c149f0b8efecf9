package dev.sagitta.compute;

import dev.sagitta.array.Array;
import dev.sagitta.array.ChunkedArray;
import dev.sagitta.array.FloatArray;
import dev.sagitta.array.IntegerArray;
import dev.sagitta.array.NumericArray;
import dev.sagitta.array.Scalar;
import dev.sagitta.compute.internal.Calls;
import org.jspecify.annotations.Nullable;

/// The part of [Compute] for numbers.
abstract class NumberFunctions {

    /// `left + right`.
    public static Array add(Array left, @Nullable Object right) {
        return Calls.typed("add", left, right);
    }

    /// `left + right`.
    public static ChunkedArray add(ChunkedArray left, @Nullable Object right) {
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
    public static ChunkedArray subtract(ChunkedArray left, @Nullable Object right) {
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
    public static ChunkedArray multiply(ChunkedArray left, @Nullable Object right) {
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
    public static ChunkedArray divide(ChunkedArray left, @Nullable Object right) {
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
}
