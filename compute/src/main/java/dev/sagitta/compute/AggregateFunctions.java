package dev.sagitta.compute;

import dev.sagitta.array.Column;
import dev.sagitta.array.Scalar;
import dev.sagitta.compute.internal.Calls;
import dev.sagitta.compute.internal.aggregate.Extremes;
import dev.sagitta.core.internal.data.Handles;

/// The part of [Compute] for aggregates.
abstract class AggregateFunctions extends TextFunctions {
    /// The total of the values that are not null, or null if there are none. Booleans count as 0 and 1.
    public static Scalar sum(Column values) {
        return Calls.typed("sum", values);
    }

    /// The average of the values that are not null, or null if there are none. Decimals and durations keep their type.
    public static Scalar mean(Column values) {
        return Calls.typed("mean", values);
    }

    /// The least value, or null if there is none. NaN counts only if there is nothing else.
    public static Scalar min(Column values) {
        return Calls.within("min", scope -> Extremes.of(Handles.pin(values, scope)))
                .min();
    }

    /// The greatest value, or null if there is none. NaN counts only if there is nothing else.
    public static Scalar max(Column values) {
        return Calls.within("max", scope -> Extremes.of(Handles.pin(values, scope)))
                .max();
    }

    /// Both [#min] and [#max], in one pass.
    public static MinMax minMax(Column values) {
        return Calls.within("min_max", scope -> Extremes.of(Handles.pin(values, scope)));
    }

    /// The number of rows that are not null.
    public static long count(Column values) {
        return values.length() - values.nullCount();
    }
}
