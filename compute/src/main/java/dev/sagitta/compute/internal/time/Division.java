package dev.sagitta.compute.internal.time;

import java.util.function.LongUnaryOperator;

/// An operation on counts that comes down to a division by the length of a period, which vectors can do.
///
/// @param lead what is added to each count first, less than two periods
/// @param part the length of one part of a period
/// @param addend what is added to a part or a multiple
record Division(Result result, long period, long lead, long part, long addend) {
    /// Below this period, doubles hold every step of the division exactly.
    static final long PERIOD_LIMIT = 1L << 50;

    enum Result {
        QUOTIENT,
        /// The whole parts in the remainder.
        PART,
        /// The remainder as a double from 0 up to 1.
        FRACTION,
        /// The count less the remainder.
        MULTIPLE
    }

    /// An operation that gives what its division does.
    interface Twin extends LongUnaryOperator {
        Division division();
    }
}
