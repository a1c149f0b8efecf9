package dev.sagitta.query;

import dev.sagitta.core.InputOutputException;
import dev.sagitta.core.internal.data.Handles;
import dev.sagitta.core.internal.loop.Task;
import dev.sagitta.query.internal.plan.Plan;
import dev.sagitta.query.internal.run.Batch;
import dev.sagitta.query.internal.run.Run;
import dev.sagitta.table.BatchStream;
import dev.sagitta.table.RecordBatch;
import dev.sagitta.type.Metadata;
import java.lang.ref.Cleaner;
import java.lang.ref.Reference;
import org.jspecify.annotations.Nullable;

/// The result of a query, made as it is read. Closing it early stops the query.
public final class QueryStream extends BatchStream {
    private static final Cleaner FORGOTTEN = Cleaner.create();

    private final Run run;
    private final Task<Batch> batches;
    private final Cleaner.Cleanable cleanup;

    /// It closes the run.
    QueryStream(Plan plan, Run run, boolean readsAhead) {
        super(plan.schema());
        this.run = run;
        try {
            this.batches = run.context().call(() -> run.inOrder(plan.open(run), readsAhead));
        } catch (RuntimeException | Error e) {
            run.close();
            throw e;
        }
        this.cleanup = FORGOTTEN.register(this, run::close);
    }

    /// Stops the query, from any thread. The read that is under way, or else the next, throws a [CancelledException].
    public void cancel() {
        run.cancel();
    }

    @Override
    protected @Nullable RecordBatch read() {
        try {
            return run.context().<@Nullable RecordBatch>call(this::nextWithRows);
        } catch (InputOutputException e) {
            // An interrupt shows as a closed file.
            run.check();
            throw e;
        } finally {
            Reference.reachabilityFence(this);
        }
    }

    @Override
    protected void release() {
        cleanup.clean();
    }

    private @Nullable RecordBatch nextWithRows() {
        while (true) {
            run.check();
            try (Batch batch = batches.next()) {
                if (batch == null) {
                    return null;
                }
                if (batch.length() > 0) {
                    return Handles.batch(schema(), Metadata.EMPTY, batch.rows());
                }
            }
        }
    }
}
