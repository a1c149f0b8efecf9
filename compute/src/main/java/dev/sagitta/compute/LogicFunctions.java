package dev.sagitta.compute;

import dev.sagitta.array.Array;
import dev.sagitta.array.BooleanArray;
import dev.sagitta.array.ChunkedArray;
import dev.sagitta.compute.internal.Calls;
import org.jspecify.annotations.Nullable;

/// The part of [Compute] for logic.
abstract class LogicFunctions extends NumberFunctions {
    /// `left == right`.
    public static BooleanArray equal(Array left, @Nullable Object right) {
        return Calls.typed("equal", left, right);
    }

    /// `left == right`.
    public static ChunkedArray equal(ChunkedArray left, @Nullable Object right) {
        return Calls.typed("equal", left, right);
    }

    /// `left != right`.
    public static BooleanArray notEqual(Array left, @Nullable Object right) {
        return Calls.typed("not_equal", left, right);
    }

    /// `left != right`.
    public static ChunkedArray notEqual(ChunkedArray left, @Nullable Object right) {
        return Calls.typed("not_equal", left, right);
    }

    /// `left < right`.
    public static BooleanArray less(Array left, @Nullable Object right) {
        return Calls.typed("less", left, right);
    }

    /// `left < right`.
    public static ChunkedArray less(ChunkedArray left, @Nullable Object right) {
        return Calls.typed("less", left, right);
    }

    /// `left <= right`.
    public static BooleanArray lessEqual(Array left, @Nullable Object right) {
        return Calls.typed("less_equal", left, right);
    }

    /// `left <= right`.
    public static ChunkedArray lessEqual(ChunkedArray left, @Nullable Object right) {
        return Calls.typed("less_equal", left, right);
    }

    /// `left > right`.
    public static BooleanArray greater(Array left, @Nullable Object right) {
        return Calls.typed("greater", left, right);
    }

    /// `left > right`.
    public static ChunkedArray greater(ChunkedArray left, @Nullable Object right) {
        return Calls.typed("greater", left, right);
    }

    /// `left >= right`.
    public static BooleanArray greaterEqual(Array left, @Nullable Object right) {
        return Calls.typed("greater_equal", left, right);
    }

    /// `left >= right`.
    public static ChunkedArray greaterEqual(ChunkedArray left, @Nullable Object right) {
        return Calls.typed("greater_equal", left, right);
    }

    /// `left & right`.
    public static BooleanArray and(Array left, @Nullable Object right) {
        return Calls.typed("and", left, right);
    }

    /// `left & right`.
    public static ChunkedArray and(ChunkedArray left, @Nullable Object right) {
        return Calls.typed("and", left, right);
    }

    /// `left | right`.
    public static BooleanArray or(Array left, @Nullable Object right) {
        return Calls.typed("or", left, right);
    }

    /// `left | right`.
    public static ChunkedArray or(ChunkedArray left, @Nullable Object right) {
        return Calls.typed("or", left, right);
    }

    /// `left ^ right`.
    public static BooleanArray xor(Array left, @Nullable Object right) {
        return Calls.typed("xor", left, right);
    }

    /// `left ^ right`.
    public static ChunkedArray xor(ChunkedArray left, @Nullable Object right) {
        return Calls.typed("xor", left, right);
    }

    /// `left & !right`.
    public static BooleanArray andNot(Array left, @Nullable Object right) {
        return Calls.typed("and_not", left, right);
    }

    /// `left & !right`.
    public static ChunkedArray andNot(ChunkedArray left, @Nullable Object right) {
        return Calls.typed("and_not", left, right);
    }

    /// `!values`.
    public static BooleanArray not(Array values) {
        return Calls.typed("invert", values);
    }

    /// `!values`.
    public static ChunkedArray not(ChunkedArray values) {
        return Calls.typed("invert", values);
    }
}
