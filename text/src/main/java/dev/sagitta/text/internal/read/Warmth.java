package dev.sagitta.text.internal.read;

import dev.sagitta.core.ExecutionContext;
import java.util.concurrent.atomic.AtomicLong;

/// Keeps a JVM on the scalar loops until it has read so much text that the vector ones will repay their compiling.
///
/// They are twice as fast, but on two cores they first cost three seconds, in which scalar ones read over a gigabyte.
public final class Warmth {
    /// Tests add this much, to use vectors at once.
    public static final long ENOUGH_BYTES = 512 << 20;

    private static final AtomicLong READ = new AtomicLong();

    private Warmth() {}

    /// Counts bytes as read, and returns the context to read them in.
    public static ExecutionContext reading(long bytes) {
        ExecutionContext context = ExecutionContext.current();
        return READ.addAndGet(bytes) < ENOUGH_BYTES ? context.withSimd(false) : context;
    }
}
