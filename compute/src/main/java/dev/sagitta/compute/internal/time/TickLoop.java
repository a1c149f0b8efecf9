package dev.sagitta.compute.internal.time;

import dev.sagitta.core.internal.data.Bitmap;
import dev.sagitta.core.internal.memory.Buffer;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/// Applies an operation to each count of a temporal column.
interface TickLoop {
    /// What an operation that can fail gives for a count that it refuses.
    long REFUSED = Long.MIN_VALUE;

    /// The constants of the loop.
    ///
    /// @param constant the operation, if it is one of so few that each can have its own loop
    record Spec(
            Class<? extends LongUnaryOperator> kind,
            @Nullable LongUnaryOperator constant,
            int width,
            int resultWidth,
            boolean canFail) {}

    /// Computes the rows from `from` up to `to`, and returns the first valid one that is refused, or -1.
    long run(LongUnaryOperator operation, Buffer values, Buffer out, Bitmap valid, long from, long to);
}
