package dev.sagitta.compute.internal.cast;

import dev.sagitta.compute.internal.notation.Parser;
import dev.sagitta.core.internal.data.Bitmap;
import dev.sagitta.core.internal.loop.Shape;
import dev.sagitta.core.internal.memory.Buffer;
import java.lang.invoke.MethodHandles;
import org.jspecify.annotations.Nullable;

/// Runs a parser over strings.
public interface ParseLoop {
    Shape<Spec, ParseLoop> LOOP = new Shape<>(MethodHandles.lookup(), "ScalarParse", ParseLoop.class);

    /// The constants of the loop.
    ///
    /// @param constant the parser, if it is one of so few that each can have its own loop
    /// @param width of the offsets
    record Spec(Class<? extends Parser> kind, @Nullable Parser constant, int width) {}

    static ParseLoop of(Parser parser, int width) {
        // A record is one of the few parsers that types have, and the JIT folds its fields away.
        return LOOP.of(new Spec(parser.getClass(), parser instanceof Record ? parser : null, width));
    }

    /// Parses the valid rows from `from`, and returns the first that fails, or `to`. Null rows stay as they are.
    long run(Parser parser, Buffer starts, Buffer ends, Buffer text, Buffer out, Bitmap valid, long from, long to);
}
