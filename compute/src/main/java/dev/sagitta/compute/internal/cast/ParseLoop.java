package dev.sagitta.compute.internal.cast;

import dev.sagitta.compute.internal.notation.Parser;
import dev.sagitta.core.internal.data.Bitmap;
import dev.sagitta.core.internal.memory.Buffer;
import org.jspecify.annotations.Nullable;

/// Runs a parser over strings.
interface ParseLoop {
    /// The constants of the loop.
    ///
    /// @param constant the parser, if it is one of so few that each can have its own loop
    /// @param width of the offsets
    record Spec(Class<? extends Parser> kind, @Nullable Parser constant, int width) {}

    /// Parses the valid rows from `from`, and returns the first that fails, or `to`. Null rows stay as they are.
    long run(Parser parser, Buffer offsets, Buffer text, Buffer out, Bitmap valid, long from, long to);
}
