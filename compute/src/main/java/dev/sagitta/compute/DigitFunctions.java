package dev.sagitta.compute;

import dev.sagitta.array.Array;
import dev.sagitta.array.Column;
import dev.sagitta.array.Datum;
import dev.sagitta.array.IntegerArray;
import dev.sagitta.array.NumericArray;
import dev.sagitta.compute.internal.Calls;
import org.jspecify.annotations.Nullable;

/// The part of [Compute] for rounding and for bits.
abstract class DigitFunctions extends NumberFunctions {
    /// The nearest whole number; a half goes to the even one.
    public static Array round(Array values) {
        return Calls.typed("round", values);
    }

    /// The nearest whole number; a half goes to the even one.
    public static <D extends Datum> D round(D values) {
        return Calls.typed("round", values);
    }

    /// The nearest whole number; a half goes to the even one.
    public static <A extends NumericArray<?, ?>> A round(A values) {
        return Calls.typed("round", values);
    }

    /// Each value with this many digits after the point; a half goes to the even digit.
    public static Array round(Array values, int digits) {
        return Calls.typed("round", values, digits);
    }

    /// Each value with this many digits after the point; a half goes to the even digit.
    public static <D extends Datum> D round(D values, int digits) {
        return Calls.typed("round", values, digits);
    }

    /// Each value with this many digits after the point; a half goes to the even digit.
    public static <A extends NumericArray<?, ?>> A round(A values, int digits) {
        return Calls.typed("round", values, digits);
    }

    /// Each value with this many digits after the point; -2 rounds to hundreds.
    public static Array round(Array values, int digits, RoundMode mode) {
        return Calls.typed("round", values, digits, mode);
    }

    /// Each value with this many digits after the point; -2 rounds to hundreds.
    public static <D extends Datum> D round(D values, int digits, RoundMode mode) {
        return Calls.typed("round", values, digits, mode);
    }

    /// Each value with this many digits after the point; -2 rounds to hundreds.
    public static <A extends NumericArray<?, ?>> A round(A values, int digits, RoundMode mode) {
        return Calls.typed("round", values, digits, mode);
    }

    /// Each value with its own number of digits after the point.
    public static Array roundBinary(Array values, Column digits, Option... options) {
        return Calls.typed("round_binary", options, values, digits);
    }

    /// Each value with its own number of digits after the point.
    public static <C extends Column> C roundBinary(C values, Column digits, Option... options) {
        return Calls.typed("round_binary", options, values, digits);
    }

    /// Each value as a multiple of a positive number.
    public static Array roundToMultiple(Array values, Number multiple, Option... options) {
        return Calls.typed("round_to_multiple", options, values, multiple);
    }

    /// Each value as a multiple of a positive number.
    public static <D extends Datum> D roundToMultiple(D values, Number multiple, Option... options) {
        return Calls.typed("round_to_multiple", options, values, multiple);
    }

    /// Each value as a multiple of a positive number.
    public static <A extends NumericArray<?, ?>> A roundToMultiple(A values, Number multiple, Option... options) {
        return Calls.typed("round_to_multiple", options, values, multiple);
    }

    /// The next whole number down.
    public static Array floor(Array values) {
        return Calls.typed("floor", values);
    }

    /// The next whole number down.
    public static <D extends Datum> D floor(D values) {
        return Calls.typed("floor", values);
    }

    /// The next whole number down.
    public static <A extends NumericArray<?, ?>> A floor(A values) {
        return Calls.typed("floor", values);
    }

    /// The next whole number up.
    public static Array ceil(Array values) {
        return Calls.typed("ceil", values);
    }

    /// The next whole number up.
    public static <D extends Datum> D ceil(D values) {
        return Calls.typed("ceil", values);
    }

    /// The next whole number up.
    public static <A extends NumericArray<?, ?>> A ceil(A values) {
        return Calls.typed("ceil", values);
    }

    /// The next whole number toward zero.
    public static Array trunc(Array values) {
        return Calls.typed("trunc", values);
    }

    /// The next whole number toward zero.
    public static <D extends Datum> D trunc(D values) {
        return Calls.typed("trunc", values);
    }

    /// The next whole number toward zero.
    public static <A extends NumericArray<?, ?>> A trunc(A values) {
        return Calls.typed("trunc", values);
    }

    /// `left & right`, of integers.
    public static Array bitWiseAnd(Array left, @Nullable Object right) {
        return Calls.typed("bit_wise_and", left, right);
    }

    /// `left & right`, of integers.
    public static <D extends Datum> D bitWiseAnd(D left, @Nullable Object right) {
        return Calls.typed("bit_wise_and", left, right);
    }

    /// `left | right`, of integers.
    public static Array bitWiseOr(Array left, @Nullable Object right) {
        return Calls.typed("bit_wise_or", left, right);
    }

    /// `left | right`, of integers.
    public static <D extends Datum> D bitWiseOr(D left, @Nullable Object right) {
        return Calls.typed("bit_wise_or", left, right);
    }

    /// `left ^ right`, of integers.
    public static Array bitWiseXor(Array left, @Nullable Object right) {
        return Calls.typed("bit_wise_xor", left, right);
    }

    /// `left ^ right`, of integers.
    public static <D extends Datum> D bitWiseXor(D left, @Nullable Object right) {
        return Calls.typed("bit_wise_xor", left, right);
    }

    /// `~values`.
    public static Array bitWiseNot(Array values) {
        return Calls.typed("bit_wise_not", values);
    }

    /// `~values`.
    public static <D extends Datum> D bitWiseNot(D values) {
        return Calls.typed("bit_wise_not", values);
    }

    /// `~values`.
    public static <A extends IntegerArray<?, ?>> A bitWiseNot(A values) {
        return Calls.typed("bit_wise_not", values);
    }

    /// `values << count`. The count must be less than the type's bits.
    public static Array shiftLeft(Array values, @Nullable Object count) {
        return Calls.typed("shift_left", values, count);
    }

    /// `values << count`. The count must be less than the type's bits.
    public static <D extends Datum> D shiftLeft(D values, @Nullable Object count) {
        return Calls.typed("shift_left", values, count);
    }

    /// `values << count`. A count out of range leaves the value as it is.
    public static Array shiftLeftWrapping(Array values, @Nullable Object count) {
        return Calls.typed("shift_left_wrapping", values, count);
    }

    /// `values << count`. A count out of range leaves the value as it is.
    public static <D extends Datum> D shiftLeftWrapping(D values, @Nullable Object count) {
        return Calls.typed("shift_left_wrapping", values, count);
    }

    /// `values >> count`. The count must be less than the type's bits.
    public static Array shiftRight(Array values, @Nullable Object count) {
        return Calls.typed("shift_right", values, count);
    }

    /// `values >> count`. The count must be less than the type's bits.
    public static <D extends Datum> D shiftRight(D values, @Nullable Object count) {
        return Calls.typed("shift_right", values, count);
    }

    /// `values >> count`. A count out of range leaves the value as it is.
    public static Array shiftRightWrapping(Array values, @Nullable Object count) {
        return Calls.typed("shift_right_wrapping", values, count);
    }

    /// `values >> count`. A count out of range leaves the value as it is.
    public static <D extends Datum> D shiftRightWrapping(D values, @Nullable Object count) {
        return Calls.typed("shift_right_wrapping", values, count);
    }
}
