package dev.sagitta.core.internal.loop;

import dev.sagitta.core.ExecutionContext;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.RejectedExecutionException;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/// Makes pieces on several threads while the calling thread uses them in order, as when encoding and writing.
///
/// Only a few pieces exist at once. As in [Parallel], the caller works too and never waits for a piece not yet begun.
public final class Pipeline<T> {
    private final ExecutionContext context = ExecutionContext.current();
    private final int count;
    private final IntFunction<T> make;
    private final Map<Integer, T> made = new HashMap<>();
    private int begun;
    private int used;
    private int running;
    private int helpers;
    private @Nullable Throwable failure;
    private boolean stopped;

    private Pipeline(int count, IntFunction<T> make) {
        this.count = count;
        this.make = make;
    }

    /// `release` gets every piece that was made, after its use or after a failure.
    public static <T> void run(int count, IntFunction<T> make, Consumer<T> use, Consumer<T> release) {
        Pipeline<T> pipeline = new Pipeline<>(count, make);
        try {
            for (int index = 0; index < count; index++) {
                T piece = pipeline.await(index);
                try {
                    use.accept(piece);
                } finally {
                    release.accept(piece);
                }
            }
        } finally {
            pipeline.stop().forEach(release);
        }
    }

    private T await(int index) {
        try {
            while (needsHelper()) {
                context.executor().execute(() -> context.run(this::help));
            }
        } catch (RejectedExecutionException _) {
            // The calling thread does the rest.
        }
        while (true) {
            int next;
            synchronized (this) {
                waitUntil(() -> failure != null || made.containsKey(index) || hasWork());
                switch (failure) {
                    case null -> {}
                    case Error e -> throw e;
                    default -> throw (RuntimeException) failure;
                }
                T piece = made.remove(index);
                if (piece != null) {
                    used++;
                    return piece;
                }
                next = begin();
            }
            makePiece(next);
        }
    }

    private synchronized boolean needsHelper() {
        boolean needed = hasWork() && helpers < Math.min(context.threads(), count) - 1;
        helpers += needed ? 1 : 0;
        return needed;
    }

    private void help() {
        while (true) {
            int next;
            synchronized (this) {
                if (!hasWork()) {
                    helpers--;
                    return;
                }
                next = begin();
            }
            makePiece(next);
        }
    }

    private boolean hasWork() {
        return !stopped && failure == null && begun < count && begun - used <= context.threads();
    }

    private int begin() {
        running++;
        return begun++;
    }

    private void makePiece(int index) {
        try {
            end(index, make.apply(index), null);
        } catch (RuntimeException | Error e) {
            end(index, null, e);
        }
    }

    private synchronized void end(int index, @Nullable T piece, @Nullable Throwable thrown) {
        if (piece != null) {
            made.put(index, piece);
        } else if (failure == null) {
            failure = thrown;
        }
        running--;
        notifyAll();
    }

    private synchronized List<T> stop() {
        stopped = true;
        waitUntil(() -> running == 0);
        return List.copyOf(made.values());
    }

    /// Not interruptible: running pieces still use memory that the caller is about to free.
    private synchronized void waitUntil(BooleanSupplier condition) {
        boolean interrupted = false;
        while (!condition.getAsBoolean()) {
            try {
                wait();
            } catch (InterruptedException _) {
                interrupted = true;
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }
}
