package dev.sagitta.query.internal.run;

import dev.sagitta.core.CancelledException;
import dev.sagitta.core.ExecutionContext;
import dev.sagitta.core.internal.loop.Pipeline;
import dev.sagitta.core.internal.loop.Task;
import dev.sagitta.core.internal.loop.Tasks;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.query.QueryOptions;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/// One run of a query. It owns what the steps open, so that every way out frees the same things.
public final class Run implements Piece {
    /// What a thread needs for the batches that it has in flight.
    private static final long BYTES_PER_THREAD = 64 << 20;

    private static final int BATCHES_PER_THREAD = 8;

    private final ExecutionContext context;
    private final Path spillFolder;
    private final long share;
    private final IdentityHashMap<Object, Meter> meters = new IdentityHashMap<>();
    private final List<Pipeline<?>> pipelines = new ArrayList<>();
    private final Deque<Piece> owned = new ArrayDeque<>();
    private volatile boolean cancelled;

    /// `holders` is the number of steps that keep rows, among which the memory is shared.
    public Run(QueryOptions options, long holders) {
        ExecutionContext given = ExecutionContext.current();
        long free = given.allocator().limit() - given.allocator().stats().usedBytes();
        context = given.withThreads(Math.clamp(free / BYTES_PER_THREAD, 1, given.threads()));
        spillFolder = options.spillFolder();
        share = options.memory().orElse(free / 2) / Math.max(1, holders);
    }

    public ExecutionContext context() {
        return context;
    }

    /// What one step may keep in memory.
    public Budget budget(Meter meter) {
        return new Budget(share, spillFolder, meter);
    }

    public <P extends Piece> P own(P piece) {
        owned.push(piece);
        return piece;
    }

    /// A scope that lasts for the run, unless it is closed sooner.
    public Scope scope() {
        Scope scope = Scope.open();
        own(scope::close);
        return scope;
    }

    /// The tasks of one step, which count their rows and stop once the run is cancelled.
    public Tasks<Batch> step(Object step, Function<Meter, Tasks<Batch>> open) {
        Meter meter = new Meter();
        meters.put(step, meter);
        return Flows.wrap(
                open.apply(meter),
                task -> Flows.closing(
                        () -> {
                            check();
                            Batch batch = task.next();
                            meter.rows.add(batch == null ? 0 : batch.length());
                            return batch;
                        },
                        task::close));
    }

    /// Runs tasks on all threads, and gives their pieces in order.
    ///
    /// @param readsAhead false where the pieces so far may be enough, so that a source is not waited for in vain
    public <P extends Piece> Task<P> inOrder(Tasks<P> tasks, boolean readsAhead) {
        Pipeline<P> pipeline = new Pipeline<>(tasks, BATCHES_PER_THREAD * context.threads(), readsAhead, Piece::close);
        pipelines.add(pipeline);
        return pipeline;
    }

    public Map<Object, Meter> meters() {
        return meters;
    }

    /// From any thread.
    public void cancel() {
        cancelled = true;
    }

    public void check() {
        if (cancelled || Thread.currentThread().isInterrupted()) {
            cancelled = true;
            throw new CancelledException("the query was cancelled");
        }
    }

    /// Stops the threads before it frees what they use.
    @Override
    public void close() {
        cancelled = true;
        pipelines.reversed().forEach(pipeline -> own(pipeline::close));
        pipelines.clear();
        RuntimeException failure = null;
        for (Piece piece = owned.poll(); piece != null; piece = owned.poll()) {
            try {
                piece.close();
            } catch (RuntimeException e) {
                failure = failure == null ? e : failure;
            }
        }
        if (failure != null) {
            throw failure;
        }
    }
}
