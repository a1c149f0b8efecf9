package dev.sagitta.compute.internal.time;

import dev.sagitta.core.internal.data.Bitmap;
import dev.sagitta.core.internal.memory.Buffer;
import java.util.function.LongUnaryOperator;

/// Subtracts a field of one temporal column from the same field of another.
interface DifferenceLoop {
    /// The constants of the loop.
    ///
    /// @param factor what each difference is multiplied by
    /// @param width of both arguments
    record Spec(
            LongUnaryOperator field, long factor, Place place, int width, boolean startConstant, boolean endConstant) {}

    /// Where a difference goes in each value of the result, which has room for `count` numbers of `width` bytes.
    record Place(int width, int index, int count) {}

    /// Computes the rows from `from` up to `to`, and returns the first valid one that overflows, or -1.
    long run(Buffer start, Buffer end, Buffer out, Bitmap valid, long from, long to);
}
