package dev.sagitta.compute;

import dev.sagitta.array.Array;
import dev.sagitta.array.BooleanArray;
import dev.sagitta.array.Datum;
import dev.sagitta.compute.internal.Calls;
import org.jspecify.annotations.Nullable;

/// The part of [Compute] for comparisons, logic and choices.
abstract class LogicFunctions extends RealFunctions {
    /// `left == right`.
    public static BooleanArray equal(Array left, @Nullable Object right) {
        return Calls.typed("equal", left, right);
    }

    /// `left == right`.
    public static <D extends Datum> D equal(D left, @Nullable Object right) {
        return Calls.typed("equal", left, right);
    }

    /// `left != right`.
    public static BooleanArray notEqual(Array left, @Nullable Object right) {
        return Calls.typed("not_equal", left, right);
    }

    /// `left != right`.
    public static <D extends Datum> D notEqual(D left, @Nullable Object right) {
        return Calls.typed("not_equal", left, right);
    }

    /// `left < right`.
    public static BooleanArray less(Array left, @Nullable Object right) {
        return Calls.typed("less", left, right);
    }

    /// `left < right`.
    public static <D extends Datum> D less(D left, @Nullable Object right) {
        return Calls.typed("less", left, right);
    }

    /// `left <= right`.
    public static BooleanArray lessEqual(Array left, @Nullable Object right) {
        return Calls.typed("less_equal", left, right);
    }

    /// `left <= right`.
    public static <D extends Datum> D lessEqual(D left, @Nullable Object right) {
        return Calls.typed("less_equal", left, right);
    }

    /// `left > right`.
    public static BooleanArray greater(Array left, @Nullable Object right) {
        return Calls.typed("greater", left, right);
    }

    /// `left > right`.
    public static <D extends Datum> D greater(D left, @Nullable Object right) {
        return Calls.typed("greater", left, right);
    }

    /// `left >= right`.
    public static BooleanArray greaterEqual(Array left, @Nullable Object right) {
        return Calls.typed("greater_equal", left, right);
    }

    /// `left >= right`.
    public static <D extends Datum> D greaterEqual(D left, @Nullable Object right) {
        return Calls.typed("greater_equal", left, right);
    }

    /// `left & right`.
    public static BooleanArray and(Array left, @Nullable Object right) {
        return Calls.typed("and", left, right);
    }

    /// `left & right`.
    public static <D extends Datum> D and(D left, @Nullable Object right) {
        return Calls.typed("and", left, right);
    }

    /// `left | right`.
    public static BooleanArray or(Array left, @Nullable Object right) {
        return Calls.typed("or", left, right);
    }

    /// `left | right`.
    public static <D extends Datum> D or(D left, @Nullable Object right) {
        return Calls.typed("or", left, right);
    }

    /// `left ^ right`.
    public static BooleanArray xor(Array left, @Nullable Object right) {
        return Calls.typed("xor", left, right);
    }

    /// `left ^ right`.
    public static <D extends Datum> D xor(D left, @Nullable Object right) {
        return Calls.typed("xor", left, right);
    }

    /// `left & !right`.
    public static BooleanArray andNot(Array left, @Nullable Object right) {
        return Calls.typed("and_not", left, right);
    }

    /// `left & !right`.
    public static <D extends Datum> D andNot(D left, @Nullable Object right) {
        return Calls.typed("and_not", left, right);
    }

    /// `!values`.
    public static BooleanArray not(Array values) {
        return Calls.typed("invert", values);
    }

    /// `!values`.
    public static <D extends Datum> D not(D values) {
        return Calls.typed("invert", values);
    }

    /// SQL's AND: false if either is false, even if the other is null.
    public static BooleanArray andKleene(Array left, @Nullable Object right) {
        return Calls.typed("and_kleene", left, right);
    }

    /// SQL's AND: false if either is false, even if the other is null.
    public static <D extends Datum> D andKleene(D left, @Nullable Object right) {
        return Calls.typed("and_kleene", left, right);
    }

    /// SQL's OR: true if either is true, even if the other is null.
    public static BooleanArray orKleene(Array left, @Nullable Object right) {
        return Calls.typed("or_kleene", left, right);
    }

    /// SQL's OR: true if either is true, even if the other is null.
    public static <D extends Datum> D orKleene(D left, @Nullable Object right) {
        return Calls.typed("or_kleene", left, right);
    }

    /// SQL's AND NOT.
    public static BooleanArray andNotKleene(Array left, @Nullable Object right) {
        return Calls.typed("and_not_kleene", left, right);
    }

    /// SQL's AND NOT.
    public static <D extends Datum> D andNotKleene(D left, @Nullable Object right) {
        return Calls.typed("and_not_kleene", left, right);
    }

    /// Whether each row is null.
    public static BooleanArray isNull(Array values, Option... options) {
        return Calls.typed("is_null", options, values);
    }

    /// Whether each row is null.
    public static <D extends Datum> D isNull(D values, Option... options) {
        return Calls.typed("is_null", options, values);
    }

    /// Whether each row is not null.
    public static BooleanArray isValid(Array values) {
        return Calls.typed("is_valid", values);
    }

    /// Whether each row is not null.
    public static <D extends Datum> D isValid(D values) {
        return Calls.typed("is_valid", values);
    }

    /// True, or null for a null.
    public static BooleanArray trueUnlessNull(Array values) {
        return Calls.typed("true_unless_null", values);
    }

    /// True, or null for a null.
    public static <D extends Datum> D trueUnlessNull(D values) {
        return Calls.typed("true_unless_null", values);
    }

    /// Whether each value is NaN.
    public static BooleanArray isNan(Array values) {
        return Calls.typed("is_nan", values);
    }

    /// Whether each value is NaN.
    public static <D extends Datum> D isNan(D values) {
        return Calls.typed("is_nan", values);
    }

    /// Whether each value is infinite.
    public static BooleanArray isInf(Array values) {
        return Calls.typed("is_inf", values);
    }

    /// Whether each value is infinite.
    public static <D extends Datum> D isInf(D values) {
        return Calls.typed("is_inf", values);
    }

    /// Whether each value is neither infinite nor NaN.
    public static BooleanArray isFinite(Array values) {
        return Calls.typed("is_finite", values);
    }

    /// Whether each value is neither infinite nor NaN.
    public static <D extends Datum> D isFinite(D values) {
        return Calls.typed("is_finite", values);
    }

    /// `left` where the condition is true, `right` where it is false, and null where it is null.
    public static Array ifElse(Array condition, @Nullable Object left, @Nullable Object right) {
        return Calls.typed("if_else", condition, left, right);
    }

    /// `left` where the condition is true, `right` where it is false, and null where it is null.
    public static <D extends Datum> D ifElse(D condition, @Nullable Object left, @Nullable Object right) {
        return Calls.typed("if_else", condition, left, right);
    }

    /// The values, with `fill` in place of each null.
    public static Array fillNull(Array values, @Nullable Object fill) {
        return Calls.typed("fill_null", values, fill);
    }

    /// The values, with `fill` in place of each null.
    public static <D extends Datum> D fillNull(D values, @Nullable Object fill) {
        return Calls.typed("fill_null", values, fill);
    }

    /// The case of the first field of `conditions` that is true. One more case than fields is the default.
    public static Array caseWhen(Array conditions, @Nullable Object... cases) {
        return Calls.variadic("case_when", conditions, cases);
    }

    /// The case of the first field of `conditions` that is true. One more case than fields is the default.
    public static <D extends Datum> D caseWhen(D conditions, @Nullable Object... cases) {
        return Calls.variadic("case_when", conditions, cases);
    }

    /// The value of the argument that each index names, from 0.
    public static Array choose(Array indices, @Nullable Object... values) {
        return Calls.variadic("choose", indices, values);
    }

    /// The value of the argument that each index names, from 0.
    public static <D extends Datum> D choose(D indices, @Nullable Object... values) {
        return Calls.variadic("choose", indices, values);
    }

    /// The first value that is not null.
    public static Array coalesce(Array first, @Nullable Object... others) {
        return Calls.variadic("coalesce", first, others);
    }

    /// The first value that is not null.
    public static <D extends Datum> D coalesce(D first, @Nullable Object... others) {
        return Calls.variadic("coalesce", first, others);
    }

    /// The least value of each row.
    public static Array minElementWise(Array first, @Nullable Object... others) {
        return Calls.variadic("min_element_wise", first, others);
    }

    /// The least value of each row.
    public static <D extends Datum> D minElementWise(D first, @Nullable Object... others) {
        return Calls.variadic("min_element_wise", first, others);
    }

    /// The greatest value of each row.
    public static Array maxElementWise(Array first, @Nullable Object... others) {
        return Calls.variadic("max_element_wise", first, others);
    }

    /// The greatest value of each row.
    public static <D extends Datum> D maxElementWise(D first, @Nullable Object... others) {
        return Calls.variadic("max_element_wise", first, others);
    }
}
