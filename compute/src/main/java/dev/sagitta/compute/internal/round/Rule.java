package dev.sagitta.compute.internal.round;

import dev.sagitta.compute.RoundMode;
import dev.sagitta.compute.internal.run.Signs;

/// A [RoundMode] as data, so that loops apply it without a branch. It works on magnitudes.
///
/// @param nearest whether only a half is in doubt, or else every fraction
/// @param table whether a value in doubt moves away from zero: bit 2 and 3 for a negative one, bit 1 and 3 for one
///     whose whole part is odd
record Rule(boolean nearest, int table) {
    static final int TO_EVEN = 0b1010;
    static final int TO_ODD = 0b0101;

    static Rule of(RoundMode mode) {
        int table = switch (mode) {
            case DOWN, HALF_DOWN -> 0b1100;
            case UP, HALF_UP -> 0b0011;
            case TOWARDS_ZERO, HALF_TOWARDS_ZERO -> 0;
            case TOWARDS_INFINITY, HALF_TOWARDS_INFINITY -> 0b1111;
            case HALF_TO_EVEN -> TO_EVEN;
            case HALF_TO_ODD -> TO_ODD;
        };
        return new Rule(mode.compareTo(RoundMode.HALF_DOWN) >= 0, table);
    }

    /// 1 if a value with a fraction moves away from zero, or else 0.
    ///
    /// @param pastHalf negative, zero or positive as the fraction is below, at or above a half
    /// @param signed any number with the value's sign
    long away(long pastHalf, long signed, long whole) {
        long inDoubt = (long) table >>> (2 * Signs.bit(signed) + (whole & 1)) & 1;
        return nearest ? Signs.bit(-pastHalf) | (Signs.bit(~Signs.nonZero(pastHalf)) & inDoubt) : inDoubt;
    }
}
