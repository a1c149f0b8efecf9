package dev.sagitta.compute.internal.text;

import dev.sagitta.compute.internal.text.scan.Room;
import dev.sagitta.core.internal.memory.Buffer;

/// Writes the result for the row of [Strings] that lies from `start` up to `end`, and returns where that result ends.
///
/// It sees no null row. It sees a row again if its result did not fit, and so it may leave a row that it cannot do
/// quickly by returning [Room#TOO_MUCH] from a [Room.Quick].
@FunctionalInterface
interface Edit {
    long write(Buffer bytes, long start, long end, Room out, long at);

    /// The same for a function that finds its arguments by the row's number.
    @FunctionalInterface
    interface ByRow {
        long write(long row, Room out, long at);
    }
}
