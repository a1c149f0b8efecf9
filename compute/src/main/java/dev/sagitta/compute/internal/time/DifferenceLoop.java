package dev.sagitta.compute.internal.time;

import dev.sagitta.core.internal.data.Bitmap;
import dev.sagitta.core.internal.memory.Buffer;

/// Subtracts one column of 64-bit counts from another.
interface DifferenceLoop {
    /// The constants of the loop.
    ///
    /// @param factor what each difference is multiplied by
    record Spec(long factor, Place place, boolean startConstant, boolean endConstant) {
        long least() {
            return (place.width() == Long.BYTES ? Long.MIN_VALUE : Integer.MIN_VALUE) / factor;
        }

        long greatest() {
            return (place.width() == Long.BYTES ? Long.MAX_VALUE : Integer.MAX_VALUE) / factor;
        }
    }

    /// Where a difference goes in each value of the result, which has room for `count` numbers of `width` bytes.
    record Place(int width, int index, int count) {}

    /// Computes the rows from `from` up to `to`, and returns the first valid one that overflows, or -1.
    long run(Buffer start, Buffer end, Buffer out, Bitmap valid, long from, long to);
}
