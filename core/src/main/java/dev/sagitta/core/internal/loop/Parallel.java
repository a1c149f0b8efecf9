package dev.sagitta.core.internal.loop;

import dev.sagitta.core.ArgumentException;
import dev.sagitta.core.ExecutionContext;
import dev.sagitta.core.SagittaException;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/// Runs the pieces of a job on the calling thread and the current context's executor.
///
/// The caller takes pieces like any worker and waits only for those already begun, so jobs can nest, and a busy or
/// refusing executor slows a job down but never stops it.
public final class Parallel {
    // The last piece usually ends sooner than a parked thread would wake.
    private static final int SPINS_BEFORE_PARKING = 1 << 12;

    private final int count;
    private final IntConsumer piece;
    private final AtomicInteger next = new AtomicInteger();
    private final CountDownLatch unfinished;
    private volatile int failedPiece = Integer.MAX_VALUE;
    private @Nullable Throwable failure;

    private Parallel(int count, IntConsumer piece) {
        this.count = count;
        this.piece = piece;
        this.unfinished = new CountDownLatch(count);
    }

    /// Work on the rows from `from` up to but not including `to`.
    @FunctionalInterface
    public interface Range {
        void run(long from, long to);
    }

    /// The pool of daemon threads that serves unless the user brings another. It starts on first use.
    public static Executor defaultExecutor() {
        return DefaultPool::execute;
    }

    /// Runs pieces 0 to `count - 1`, and returns once none is running. Of several failures, the first piece's is
    /// thrown, whatever the number of threads.
    public static void forEach(int count, IntConsumer piece) {
        ExecutionContext context = count > 1 ? ExecutionContext.current() : null;
        if (context == null || context.threads() == 1) {
            for (int index = 0; index < count; index++) {
                piece.accept(index);
            }
        } else {
            new Parallel(count, piece).run(context);
        }
    }

    /// Cuts `length` rows into ranges of `pieceLength`, the last one shorter.
    public static void forRanges(long length, long pieceLength, Range range) {
        forEach(pieceCount(length, pieceLength), index -> {
            long from = index * pieceLength;
            range.run(from, from + Math.min(pieceLength, length - from));
        });
    }

    /// The results of pieces 0 to `count - 1`, in order.
    @SuppressWarnings("unchecked")
    public static <T> List<T> map(int count, IntFunction<T> piece) {
        Object[] results = new Object[count];
        forEach(count, index -> results[index] = piece.apply(index));
        return (List<T>) List.of(results);
    }

    public static int pieceCount(long length, long pieceLength) {
        long count = Math.ceilDiv(length, pieceLength);
        if (count > Integer.MAX_VALUE) {
            throw new ArgumentException(length + " rows are too many for one call");
        }
        return (int) count;
    }

    private void run(ExecutionContext context) {
        try {
            for (int helper = 1; helper < Math.min(context.threads(), count); helper++) {
                context.executor().execute(() -> context.run(this::work));
            }
        } catch (RejectedExecutionException _) {
            // The calling thread does the rest.
        } finally {
            work();
            awaitOthers();
        }
        rethrow();
    }

    private void work() {
        for (int index = next.getAndIncrement(); index < count; index = next.getAndIncrement()) {
            try {
                if (index < failedPiece) {
                    piece.accept(index);
                }
            } catch (Throwable e) {
                fail(index, e);
            } finally {
                unfinished.countDown();
            }
        }
    }

    private synchronized void fail(int index, Throwable e) {
        if (index < failedPiece) {
            failedPiece = index;
            failure = e;
        }
    }

    /// Not interruptible: running pieces still use memory that the caller is about to free.
    private void awaitOthers() {
        for (int spin = 0; spin < SPINS_BEFORE_PARKING && unfinished.getCount() > 0; spin++) {
            Thread.onSpinWait();
        }
        boolean interrupted = false;
        while (unfinished.getCount() > 0) {
            try {
                unfinished.await();
            } catch (InterruptedException _) {
                interrupted = true;
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    private synchronized void rethrow() {
        switch (failure) {
            case null -> {}
            case RuntimeException e -> throw e;
            case Error e -> throw e;
            default -> throw new SagittaException("a worker failed", failure);
        }
    }
}
