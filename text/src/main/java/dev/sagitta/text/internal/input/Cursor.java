package dev.sagitta.text.internal.input;

import dev.sagitta.core.internal.loop.Task;
import java.util.function.Function;

/// One pass over an input, from its start to its end. It is valid while the scope that it was opened in is.
public interface Cursor {
    /// Some bytes after those that were taken; fewer at the end.
    byte[] peek(long from, int length);

    /// Where the input ends, once a peek has come up short.
    long end();

    /// A task that makes the block of a range, and then uses it. What lies before the range is given up.
    <T> Task<T> take(long from, long to, boolean last, Function<Block, T> use);

    /// Whether the calls above return at once.
    boolean isReady();
}
