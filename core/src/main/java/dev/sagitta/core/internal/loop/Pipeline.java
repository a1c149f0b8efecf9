package dev.sagitta.core.internal.loop;

import static java.util.Objects.requireNonNull;

import dev.sagitta.core.ExecutionContext;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.RejectedExecutionException;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/// Runs tasks on several threads while the calling thread uses their pieces in order.
///
/// Only a few pieces exist at once. As in [Parallel], the caller works too and never waits for work not yet begun. A
/// helper never waits at all: it leaves when there is nothing to do, and is called again when there is.
public final class Pipeline<T> implements Task<T> {
    private final ExecutionContext context = ExecutionContext.current();
    private final Tasks<T> tasks;
    private final int window;
    private final boolean readsAhead;
    private final Consumer<T> release;

    private final Deque<Slot> slots = new ArrayDeque<>();
    // Those that wait to be used, and those being made.
    private int pieces;
    private int running;
    private int helpers;
    private boolean noMoreTasks;
    private boolean awaitingTask;
    private boolean stopped;

    /// A task that was handed out, and what it has made.
    private final class Slot {
        final Deque<T> made = new ArrayDeque<>();

        @Nullable
        Task<T> task;

        @Nullable
        Throwable failure;

        boolean busy;
    }

    /// Starts nothing yet.
    ///
    /// @param window how many pieces may exist at once
    /// @param readsAhead whether to wait for a task that is not ready while earlier pieces are still to be used
    /// @param release gets each piece that is made but never used
    public Pipeline(Tasks<T> tasks, int window, boolean readsAhead, Consumer<T> release) {
        this.tasks = tasks;
        this.window = window;
        this.readsAhead = readsAhead;
        this.release = release;
    }

    /// Makes and uses numbered pieces. `release` gets every piece that was made, after its use or after a failure.
    public static <T> void run(int count, IntFunction<T> make, Consumer<T> use, Consumer<T> release) {
        Tasks<T> tasks = Tasks.numbered(count, index -> Task.of(() -> make.apply(index)));
        try (Pipeline<T> pipeline =
                new Pipeline<>(tasks, Math.min(count, ExecutionContext.current().threads()) + 1, true, release)) {
            for (T piece = pipeline.next(); piece != null; piece = pipeline.next()) {
                try {
                    use.accept(piece);
                } finally {
                    release.accept(piece);
                }
            }
        }
    }

    /// A failure is thrown in its place, after the pieces before it, so it does not depend on the threads.
    @Override
    public @Nullable T next() {
        while (true) {
            T piece = null;
            Slot slot = null;
            synchronized (this) {
                Slot head = head();
                if (head != null && !head.made.isEmpty()) {
                    pieces--;
                    piece = head.made.remove();
                } else if (head == null && noMoreTasks) {
                    return null;
                } else if (mayTakeTask()
                        && !tasks.isReady()
                        && (head == null || (readsAhead && slots.size() <= context.threads()))) {
                    awaitingTask = true;
                } else if ((slot = begin()) == null) {
                    awaitChange();
                    continue;
                }
            }
            if (piece == null && slot == null) {
                takeTask();
            }
            callHelpers();
            if (piece != null) {
                return piece;
            }
            if (slot != null) {
                step(slot);
            }
        }
    }

    /// Returns once no task is running.
    @Override
    public synchronized void close() {
        stopped = true;
        noMoreTasks = true;
        while (running > 0) {
            awaitChange();
        }
        for (Slot slot = slots.poll(); slot != null; slot = slots.poll()) {
            slot.made.forEach(release);
            if (slot.task != null) {
                slot.task.close();
            }
        }
    }

    /// The first task that has not been used up.
    private @Nullable Slot head() {
        Slot head = slots.peek();
        while (head != null && head.task == null && head.made.isEmpty()) {
            switch (head.failure) {
                case null -> slots.remove();
                case Error e -> throw e;
                default -> throw (RuntimeException) head.failure;
            }
            head = slots.peek();
        }
        return head;
    }

    private boolean mayTakeTask() {
        return !noMoreTasks && !awaitingTask && pieces < window && slots.size() < window;
    }

    private void takeTask() {
        Slot slot = new Slot();
        try {
            slot.task = tasks.next();
        } catch (RuntimeException | Error e) {
            slot.failure = e;
        }
        synchronized (this) {
            slots.add(slot);
            noMoreTasks |= slot.task == null;
            awaitingTask = false;
        }
    }

    /// The first task that may go on. The head always may, or a full window would stop everything.
    private @Nullable Slot idle() {
        boolean first = true;
        for (Slot slot : slots) {
            if (stopped || slot.failure != null || (pieces >= window && !(first && slot.made.isEmpty()))) {
                return null;
            }
            if (slot.task != null && !slot.busy) {
                return slot;
            }
            first = false;
        }
        return null;
    }

    private @Nullable Slot begin() {
        if (idle() == null && mayTakeTask() && tasks.isReady()) {
            takeTask();
        }
        Slot slot = idle();
        if (slot != null) {
            slot.busy = true;
            pieces++;
            running++;
        }
        return slot;
    }

    private void step(Slot slot) {
        Task<T> task = requireNonNull(slot.task);
        T piece = null;
        Throwable failure = null;
        try {
            try {
                piece = task.next();
            } finally {
                if (piece == null) {
                    task.close();
                }
            }
        } catch (RuntimeException | Error e) {
            failure = e;
        }
        end(slot, piece, failure);
    }

    private synchronized void end(Slot slot, @Nullable T piece, @Nullable Throwable failure) {
        if (piece == null) {
            pieces--;
            slot.task = null;
            slot.failure = failure;
            noMoreTasks |= failure != null;
        } else {
            slot.made.add(piece);
        }
        slot.busy = false;
        running--;
        notifyAll();
    }

    private void callHelpers() {
        try {
            while (needsHelper()) {
                context.executor().execute(() -> context.run(this::help));
            }
        } catch (RejectedExecutionException _) {
            // The calling thread does the rest.
        }
    }

    private synchronized boolean needsHelper() {
        boolean needed = helpers < context.threads() - 1 && (idle() != null || (mayTakeTask() && tasks.isReady()));
        helpers += needed ? 1 : 0;
        return needed;
    }

    private void help() {
        for (Slot slot = beginOrLeave(); slot != null; slot = beginOrLeave()) {
            step(slot);
        }
    }

    private synchronized @Nullable Slot beginOrLeave() {
        Slot slot = begin();
        helpers -= slot == null ? 1 : 0;
        return slot;
    }

    /// Not interruptible: running tasks still use memory that the caller is about to free.
    @SuppressWarnings("WaitNotInLoop") // Its callers loop.
    private synchronized void awaitChange() {
        boolean interrupted = Thread.interrupted();
        try {
            if (running > 0) {
                wait();
            }
        } catch (InterruptedException _) {
            interrupted = true;
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }
}
