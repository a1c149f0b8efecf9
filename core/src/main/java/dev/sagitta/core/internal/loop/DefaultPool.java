package dev.sagitta.core.internal.loop;

import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/// The daemon threads that serve unless the user brings others.
///
/// Waking a thread takes as long as a kernel does on a million values, and one call often follows another. So one
/// thread that has ended its task stays awake for a moment, and takes the next directly.
final class DefaultPool {
    private static final long AWAKE_NANOS = 30_000;
    private static final Runnable WAITING = Thread::onSpinWait;
    // Null, or WAITING while a thread stays awake, or the task that it was given.
    private static final AtomicReference<@Nullable Runnable> HANDOVER = new AtomicReference<>();
    private static final ForkJoinPool POOL = new ForkJoinPool(
            Runtime.getRuntime().availableProcessors(),
            pool -> {
                var thread = ForkJoinPool.defaultForkJoinWorkerThreadFactory.newThread(pool);
                thread.setName("sagitta-worker");
                return thread;
            },
            null,
            true);

    private DefaultPool() {}

    static void execute(Runnable task) {
        if (!HANDOVER.compareAndSet(WAITING, task)) {
            POOL.execute(() -> {
                for (Runnable next = task; next != null; next = awaitNext()) {
                    next.run();
                }
            });
        }
    }

    @SuppressWarnings("ReferenceEquality")
    private static @Nullable Runnable awaitNext() {
        if (!HANDOVER.compareAndSet(null, WAITING)) {
            return null;
        }
        for (long end = System.nanoTime() + AWAKE_NANOS; HANDOVER.get() == WAITING && System.nanoTime() - end < 0; ) {
            Thread.onSpinWait();
        }
        Runnable given = HANDOVER.getAndSet(null);
        return given == WAITING ? null : given;
    }
}
