package dev.sagitta.compute.internal.cast;

import dev.sagitta.core.internal.data.Bitmap;
import dev.sagitta.core.internal.memory.Buffer;

/// Moves the point of integers and decimals, for the values that a long holds.
interface RescaleLoop {
    /// The constants of the loop. Digits are divided, then checked, then multiplied.
    ///
    /// @param exact whether a remainder stops the loop
    record Spec(Unscaled from, Unscaled to, long divisor, long factor, long least, long greatest, boolean exact) {}

    /// Converts the rows from `from`, and returns the first valid one that it cannot, or `to`.
    long run(Buffer values, Buffer out, Bitmap valid, long from, long to);
}
