package dev.sagitta.core.internal.memory;

import java.util.concurrent.atomic.AtomicLongFieldUpdater;

/// Something freed when its last reference goes. It starts with one, which belongs to its maker.
public abstract class Shared {
    private static final AtomicLongFieldUpdater<Shared> REFERENCES =
            AtomicLongFieldUpdater.newUpdater(Shared.class, "references");

    private volatile long references = 1;

    /// Adds a reference by compare-and-set, so that a racing `close()` gives an error and never freed memory.
    final void retain() {
        long seen;
        do {
            seen = references;
            if (seen == 0) {
                throw Scope.closedException();
            }
        } while (!REFERENCES.compareAndSet(this, seen, seen + 1));
    }

    /// Drops a reference; `forgotten` says that the garbage collector did so rather than a `close()`.
    final void release(boolean forgotten) {
        if (REFERENCES.decrementAndGet(this) == 0) {
            free(forgotten);
        }
    }

    abstract void free(boolean forgotten);
}
