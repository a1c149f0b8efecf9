package dev.sagitta.compute.internal.text;

import dev.sagitta.core.internal.memory.Buffer;

/// Writes the result for the row of [Strings] that lies from `start` up to `end`. It sees no null row.
@FunctionalInterface
interface Edit {
    void write(Buffer bytes, long start, long end, StringsWriter out);
}
