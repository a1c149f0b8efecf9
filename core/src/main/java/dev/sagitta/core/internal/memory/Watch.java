package dev.sagitta.core.internal.memory;

import java.lang.ref.PhantomReference;
import java.lang.ref.ReferenceQueue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/// Releases the holdings of a scope that became unreachable without being closed.
///
/// Unlike a `Cleaner`, the watches can be swept on the allocating thread straight after a collection.
final class Watch extends PhantomReference<Scope> {
    private static final ReferenceQueue<Scope> UNREACHABLE = new ReferenceQueue<>();
    private static final Set<Watch> ACTIVE = ConcurrentHashMap.newKeySet();

    static {
        Thread.ofPlatform()
                .name("sagitta-cleaner")
                .daemon()
                .inheritInheritableThreadLocals(false)
                .start(Watch::cleanForever);
    }

    private final Holdings holdings;

    private Watch(Scope scope, Holdings holdings) {
        super(scope, UNREACHABLE);
        this.holdings = holdings;
    }

    static Watch start(Scope scope, Holdings holdings) {
        Watch watch = new Watch(scope, holdings);
        ACTIVE.add(watch);
        return watch;
    }

    /// Ends the watch. True for the one caller who must release the holdings.
    boolean stop() {
        boolean active = ACTIVE.remove(this);
        clear();
        return active;
    }

    /// Releases everything that the collector has found unreachable so far.
    static void sweep() {
        for (Watch watch : ACTIVE) {
            if (watch.refersTo(null)) {
                watch.releaseForgotten();
            }
        }
    }

    // Synchronized and removed last, so that a sweep waits for a release that the cleaner thread has begun.
    private synchronized void releaseForgotten() {
        if (ACTIVE.contains(this)) {
            try {
                holdings.release(true);
            } finally {
                ACTIVE.remove(this);
            }
        }
    }

    private static void cleanForever() {
        while (true) {
            try {
                if (UNREACHABLE.remove(1000) instanceof Watch watch) {
                    watch.releaseForgotten();
                }
                IdleBlocks.releaseStale();
            } catch (InterruptedException | RuntimeException e) {
                System.getLogger("dev.sagitta").log(System.Logger.Level.WARNING, "could not release memory", e);
            }
        }
    }
}
