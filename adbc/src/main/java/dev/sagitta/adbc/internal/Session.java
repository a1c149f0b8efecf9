package dev.sagitta.adbc.internal;

import dev.sagitta.cdata.CStream;
import dev.sagitta.core.ArgumentException;
import dev.sagitta.core.CancelledException;
import dev.sagitta.core.ClosedException;
import dev.sagitta.core.SagittaException;
import dev.sagitta.table.BatchStream;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.ObjLongConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// Makes a native connection safe for threads: one call at a time, one open result, and no release during either.
public final class Session implements AutoCloseable {
    // An interrupt is lost if it comes just before the work starts.
    private static final long INTERRUPT_EVERY_MILLIS = 10;

    private final Engine engine;
    private @Nullable Thread working;
    private @Nullable Result open;
    private int stopping;
    private boolean closed;

    public Session(Engine engine) {
        this.engine = engine;
    }

    /// Runs a statement that has no rows to read.
    public <T> T call(Function<Resources, T> work) {
        return alone(() -> {
            makeWay();
            try (Resources resources = new Resources()) {
                return work.apply(resources);
            }
        });
    }

    public void run(Consumer<Resources> work) {
        call(resources -> {
            work.accept(resources);
            return true;
        });
    }

    /// Runs a statement that fills the `ArrowArrayStream` at an address. Its resources last as long as its result.
    public BatchStream query(ObjLongConsumer<Resources> work) {
        return alone(() -> {
            makeWay();
            Resources resources = new Resources();
            try {
                CStream stream = CStream.allocate();
                try {
                    work.accept(resources, stream.address());
                } finally {
                    // The stream goes before the statement that it reads.
                    resources.own(stream);
                }
                open = Result.start(this, engine, stream, resources);
                return open;
            } catch (RuntimeException | Error e) {
                resources.close();
                throw e;
            }
        });
    }

    /// Stops the call that is under way and waits for it, and ends the open result.
    public synchronized void cancel() {
        stop(() -> new CancelledException("the query was cancelled"));
    }

    @Override
    public synchronized void close() {
        requireOutsideCall();
        boolean wasOpen = !closed;
        closed = true;
        stop(() -> new ClosedException("the connection was closed before this result was read to its end"));
        if (wasOpen) {
            engine.release();
        }
    }

    /// Waits for its turn, and then works without the monitor, so that others can interrupt it.
    <T extends @Nullable Object> T alone(Supplier<T> work) {
        begin();
        try {
            return work.get();
        } catch (SagittaException e) {
            throw explained(e);
        } finally {
            finish();
        }
    }

    /// Ends a result that its reader has no more use for.
    synchronized void abandon(Result result) {
        awaitWhile(() -> working != null && result.isOpen(), false);
        result.end(() -> new ClosedException("this stream is closed"));
    }

    private synchronized void begin() {
        requireOutsideCall();
        awaitWhile(() -> working != null || stopping > 0, false);
        if (closed) {
            throw new ClosedException("the connection is closed");
        }
        working = Thread.currentThread();
    }

    private synchronized void finish() {
        working = null;
        notifyAll();
    }

    private synchronized SagittaException explained(SagittaException failure) {
        if (stopping == 0) {
            return failure;
        }
        SagittaException cancelled = new CancelledException(
                closed ? "the connection was closed during the query" : "the query was cancelled");
        cancelled.addSuppressed(failure);
        return cancelled;
    }

    private void makeWay() {
        endResult(() -> new ClosedException(
                "a later statement on the connection ended this result; read it first, as with toTable()"));
    }

    private void stop(Supplier<SagittaException> reason) {
        requireOutsideCall();
        stopping++;
        try {
            awaitWhile(() -> working != null, true);
            endResult(reason);
        } finally {
            stopping--;
            notifyAll();
        }
    }

    private void endResult(Supplier<SagittaException> reason) {
        if (open != null) {
            open.end(reason);
            open = null;
        }
    }

    private void requireOutsideCall() {
        if (Thread.currentThread().equals(working)) {
            throw new ArgumentException("a stream cannot use the connection that is reading it");
        }
    }

    /// Native memory is at stake, so this waits even on an interrupted thread.
    private void awaitWhile(BooleanSupplier busy, boolean interrupting) {
        boolean interrupted = false;
        while (busy.getAsBoolean()) {
            if (interrupting) {
                engine.interrupt();
            }
            try {
                wait(INTERRUPT_EVERY_MILLIS);
            } catch (InterruptedException _) {
                interrupted = true;
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }
}
