package dev.sagitta.testing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sagitta.core.Allocator;
import dev.sagitta.core.ExecutionContext;

/// Runs code on an allocator of its own, in debug mode, which also fills fresh memory with the byte `0xA5`.
public final class Leaks {
    private Leaks() {}

    /// Fails unless all memory that `work` took came back through `close()`.
    public static void assertNone(Runnable work) {
        Allocator allocator =
                Allocator.create(Allocator.Options.defaults().withDebug(true).withCollect(false));
        ExecutionContext.current().withAllocator(allocator).run(work);
        assertThat(allocator.unclosed()).isEmpty();
        assertThat(allocator.stats().forgottenBytes()).isZero();
    }
}
