package dev.sagitta.compute;

import dev.sagitta.array.Array;
import dev.sagitta.array.BooleanArray;
import dev.sagitta.array.ChunkedArray;
import dev.sagitta.array.Column;
import dev.sagitta.array.FloatArray;
import dev.sagitta.array.IntegerArray;
import dev.sagitta.array.NumericArray;
import dev.sagitta.array.Scalar;
import dev.sagitta.compute.internal.Calls;
import dev.sagitta.compute.internal.aggregate.Extremes;
import dev.sagitta.compute.internal.aggregate.Sums;
import dev.sagitta.compute.internal.arithmetic.Arithmetic;
import dev.sagitta.compute.internal.compare.Comparison;
import dev.sagitta.compute.internal.compare.Logic;
import dev.sagitta.compute.internal.select.Selecting;
import dev.sagitta.table.RecordBatch;
import dev.sagitta.table.Table;
import org.jspecify.annotations.Nullable;

/// Functions on whole columns, on every core and with vector instructions.
///
/// ```java
/// Int32Array ages = Int32Array.of(22, 31, null, 25);
/// Int32Array older = Compute.filter(ages, Compute.greater(ages, 30));
/// double average = Compute.mean(ages).asDouble();
/// ```
///
/// The result has the shape of the first column: an array gives an array, and a chunked array gives one too. The other
/// argument may be either, a [Scalar] or a Java value. A row is null if either argument is null in it.
///
/// Overflow, integer division by zero and any conversion that would change a value throw a [ValueException] that names
/// the row. What lies under a null never does. Results do not depend on the number of threads or the vector width.
@SuppressWarnings("unchecked") // The class of a result follows from its type, which the typed overloads fix.
public final class Compute {
    private Compute() {}

    /// `left + right`.
    public static Array add(Array left, @Nullable Object right) {
        return Calls.array(Arithmetic.ADD, left, right);
    }

    /// `left + right`.
    public static ChunkedArray add(ChunkedArray left, @Nullable Object right) {
        return Calls.chunked(Arithmetic.ADD, left, right);
    }

    /// `left + right`, for two arrays of numbers.
    public static <A extends NumericArray<?, ?>> A add(A left, A right) {
        return (A) Calls.array(Arithmetic.ADD, left, right);
    }

    /// `left + right` in the array's own type, which `right` must fit.
    public static <A extends IntegerArray<?, ?>> A add(A left, long right) {
        return (A) Calls.inOwnType(Arithmetic.ADD, left, right);
    }

    /// `left + right` in the array's own type, to which `right` is rounded.
    public static <A extends FloatArray<?, ?>> A add(A left, double right) {
        return (A) Calls.inOwnType(Arithmetic.ADD, left, right);
    }

    /// `left - right`.
    public static Array subtract(Array left, @Nullable Object right) {
        return Calls.array(Arithmetic.SUBTRACT, left, right);
    }

    /// `left - right`.
    public static ChunkedArray subtract(ChunkedArray left, @Nullable Object right) {
        return Calls.chunked(Arithmetic.SUBTRACT, left, right);
    }

    /// `left - right`, for two arrays of numbers.
    public static <A extends NumericArray<?, ?>> A subtract(A left, A right) {
        return (A) Calls.array(Arithmetic.SUBTRACT, left, right);
    }

    /// `left - right` in the array's own type, which `right` must fit.
    public static <A extends IntegerArray<?, ?>> A subtract(A left, long right) {
        return (A) Calls.inOwnType(Arithmetic.SUBTRACT, left, right);
    }

    /// `left - right` in the array's own type, to which `right` is rounded.
    public static <A extends FloatArray<?, ?>> A subtract(A left, double right) {
        return (A) Calls.inOwnType(Arithmetic.SUBTRACT, left, right);
    }

    /// `left - right`, with the one value on the left.
    public static Array subtract(Scalar left, Array right) {
        return Calls.array(Arithmetic.SUBTRACT, left, right);
    }

    /// `left - right`, with the one value on the left.
    public static ChunkedArray subtract(Scalar left, ChunkedArray right) {
        return Calls.chunked(Arithmetic.SUBTRACT, left, right);
    }

    /// `left * right`.
    public static Array multiply(Array left, @Nullable Object right) {
        return Calls.array(Arithmetic.MULTIPLY, left, right);
    }

    /// `left * right`.
    public static ChunkedArray multiply(ChunkedArray left, @Nullable Object right) {
        return Calls.chunked(Arithmetic.MULTIPLY, left, right);
    }

    /// `left * right`, for two arrays of numbers.
    public static <A extends NumericArray<?, ?>> A multiply(A left, A right) {
        return (A) Calls.array(Arithmetic.MULTIPLY, left, right);
    }

    /// `left * right` in the array's own type, which `right` must fit.
    public static <A extends IntegerArray<?, ?>> A multiply(A left, long right) {
        return (A) Calls.inOwnType(Arithmetic.MULTIPLY, left, right);
    }

    /// `left * right` in the array's own type, to which `right` is rounded.
    public static <A extends FloatArray<?, ?>> A multiply(A left, double right) {
        return (A) Calls.inOwnType(Arithmetic.MULTIPLY, left, right);
    }

    /// `left / right`. Integers and decimals round toward zero.
    public static Array divide(Array left, @Nullable Object right) {
        return Calls.array(Arithmetic.DIVIDE, left, right);
    }

    /// `left / right`. Integers and decimals round toward zero.
    public static ChunkedArray divide(ChunkedArray left, @Nullable Object right) {
        return Calls.chunked(Arithmetic.DIVIDE, left, right);
    }

    /// `left / right`, for two arrays of numbers.
    public static <A extends NumericArray<?, ?>> A divide(A left, A right) {
        return (A) Calls.array(Arithmetic.DIVIDE, left, right);
    }

    /// `left / right` in the array's own type, which `right` must fit.
    public static <A extends IntegerArray<?, ?>> A divide(A left, long right) {
        return (A) Calls.inOwnType(Arithmetic.DIVIDE, left, right);
    }

    /// `left / right` in the array's own type, to which `right` is rounded.
    public static <A extends FloatArray<?, ?>> A divide(A left, double right) {
        return (A) Calls.inOwnType(Arithmetic.DIVIDE, left, right);
    }

    /// `left / right`, with the one value on the left.
    public static Array divide(Scalar left, Array right) {
        return Calls.array(Arithmetic.DIVIDE, left, right);
    }

    /// `left / right`, with the one value on the left.
    public static ChunkedArray divide(Scalar left, ChunkedArray right) {
        return Calls.chunked(Arithmetic.DIVIDE, left, right);
    }

    /// `left == right`.
    public static BooleanArray equal(Array left, @Nullable Object right) {
        return (BooleanArray) Calls.array(Comparison.EQUAL, left, right);
    }

    /// `left == right`.
    public static ChunkedArray equal(ChunkedArray left, @Nullable Object right) {
        return Calls.chunked(Comparison.EQUAL, left, right);
    }

    /// `left != right`.
    public static BooleanArray notEqual(Array left, @Nullable Object right) {
        return (BooleanArray) Calls.array(Comparison.NOT_EQUAL, left, right);
    }

    /// `left != right`.
    public static ChunkedArray notEqual(ChunkedArray left, @Nullable Object right) {
        return Calls.chunked(Comparison.NOT_EQUAL, left, right);
    }

    /// `left < right`.
    public static BooleanArray less(Array left, @Nullable Object right) {
        return (BooleanArray) Calls.array(Comparison.LESS, left, right);
    }

    /// `left < right`.
    public static ChunkedArray less(ChunkedArray left, @Nullable Object right) {
        return Calls.chunked(Comparison.LESS, left, right);
    }

    /// `left <= right`.
    public static BooleanArray lessEqual(Array left, @Nullable Object right) {
        return (BooleanArray) Calls.array(Comparison.LESS_EQUAL, left, right);
    }

    /// `left <= right`.
    public static ChunkedArray lessEqual(ChunkedArray left, @Nullable Object right) {
        return Calls.chunked(Comparison.LESS_EQUAL, left, right);
    }

    /// `left > right`.
    public static BooleanArray greater(Array left, @Nullable Object right) {
        return (BooleanArray) Calls.array(Comparison.GREATER, left, right);
    }

    /// `left > right`.
    public static ChunkedArray greater(ChunkedArray left, @Nullable Object right) {
        return Calls.chunked(Comparison.GREATER, left, right);
    }

    /// `left >= right`.
    public static BooleanArray greaterEqual(Array left, @Nullable Object right) {
        return (BooleanArray) Calls.array(Comparison.GREATER_EQUAL, left, right);
    }

    /// `left >= right`.
    public static ChunkedArray greaterEqual(ChunkedArray left, @Nullable Object right) {
        return Calls.chunked(Comparison.GREATER_EQUAL, left, right);
    }

    /// `left & right`.
    public static BooleanArray and(Array left, @Nullable Object right) {
        return (BooleanArray) Calls.array(Logic.AND, left, right);
    }

    /// `left & right`.
    public static ChunkedArray and(ChunkedArray left, @Nullable Object right) {
        return Calls.chunked(Logic.AND, left, right);
    }

    /// `left | right`.
    public static BooleanArray or(Array left, @Nullable Object right) {
        return (BooleanArray) Calls.array(Logic.OR, left, right);
    }

    /// `left | right`.
    public static ChunkedArray or(ChunkedArray left, @Nullable Object right) {
        return Calls.chunked(Logic.OR, left, right);
    }

    /// `left ^ right`.
    public static BooleanArray xor(Array left, @Nullable Object right) {
        return (BooleanArray) Calls.array(Logic.XOR, left, right);
    }

    /// `left ^ right`.
    public static ChunkedArray xor(ChunkedArray left, @Nullable Object right) {
        return Calls.chunked(Logic.XOR, left, right);
    }

    /// `left & !right`.
    public static BooleanArray andNot(Array left, @Nullable Object right) {
        return (BooleanArray) Calls.array(Logic.AND_NOT, left, right);
    }

    /// `left & !right`.
    public static ChunkedArray andNot(ChunkedArray left, @Nullable Object right) {
        return Calls.chunked(Logic.AND_NOT, left, right);
    }

    /// `!values`.
    public static BooleanArray not(Array values) {
        return (BooleanArray) Calls.array(Logic.NOT, values);
    }

    /// `!values`.
    public static ChunkedArray not(ChunkedArray values) {
        return Calls.chunked(Logic.NOT, values);
    }

    /// The rows in which `mask` is true; a null in it drops the row.
    public static <A extends Array> A filter(A values, Column mask) {
        return Calls.select("filter", Selecting::filter, values, mask);
    }

    /// The rows in which `mask` is true; a null in it drops the row.
    public static ChunkedArray filter(ChunkedArray values, Column mask) {
        return Calls.select("filter", Selecting::filter, values, mask);
    }

    /// The rows in which `mask` is true; a null in it drops the row.
    public static RecordBatch filter(RecordBatch values, Column mask) {
        return Calls.select("filter", Selecting::filter, values, mask);
    }

    /// The rows in which `mask` is true; a null in it drops the row.
    public static Table filter(Table values, Column mask) {
        return Calls.select("filter", Selecting::filter, values, mask);
    }

    /// The rows that `indices` names, in its order; a null in it gives a null.
    public static <A extends Array> A take(A values, Column indices) {
        return Calls.select("take", Selecting::take, values, indices);
    }

    /// The rows that `indices` names, in its order; a null in it gives a null.
    public static ChunkedArray take(ChunkedArray values, Column indices) {
        return Calls.select("take", Selecting::take, values, indices);
    }

    /// The rows that `indices` names, in its order; a null in it gives a null in every column.
    public static RecordBatch take(RecordBatch values, Column indices) {
        return Calls.select("take", Selecting::take, values, indices);
    }

    /// The rows that `indices` names, in its order; a null in it gives a null in every column.
    public static Table take(Table values, Column indices) {
        return Calls.select("take", Selecting::take, values, indices);
    }

    /// The total of the values that are not null, or null if there are none. Booleans count as 0 and 1.
    public static Scalar sum(Column values) {
        return Calls.aggregate("sum", values, Sums::sum);
    }

    /// The average of the values that are not null, or null if there are none. Decimals and durations keep their type.
    public static Scalar mean(Column values) {
        return Calls.aggregate("mean", values, Sums::mean);
    }

    /// The least value, or null if there is none. NaN counts only if there is nothing else.
    public static Scalar min(Column values) {
        return Calls.aggregate("min", values, Extremes::of).min();
    }

    /// The greatest value, or null if there is none. NaN counts only if there is nothing else.
    public static Scalar max(Column values) {
        return Calls.aggregate("max", values, Extremes::of).max();
    }

    /// Both [#min] and [#max], in one pass.
    public static MinMax minMax(Column values) {
        return Calls.aggregate("min_max", values, Extremes::of);
    }

    /// The number of rows that are not null.
    public static long count(Column values) {
        return values.length() - values.nullCount();
    }
}
