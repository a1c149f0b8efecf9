package dev.sagitta.cli;

import dev.sagitta.core.ExecutionContext;
import dev.sagitta.query.internal.formats.Relay;
import dev.sagitta.table.BatchStream;
import dev.sagitta.table.RecordBatch;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import org.jspecify.annotations.Nullable;

/// Reads the next batch on another thread while the caller uses this one. Not for a pipe, whose read may never end.
final class ReadAhead extends Relay {
    private final ExecutionContext context = ExecutionContext.current();
    private @Nullable CompletableFuture<@Nullable RecordBatch> ahead;

    ReadAhead(BatchStream source) {
        super(source);
    }

    @Override
    protected @Nullable RecordBatch read() {
        RecordBatch batch = ahead == null ? super.read() : await(ahead);
        ahead = batch == null || context.threads() == 1
                ? null
                : CompletableFuture.<@Nullable RecordBatch>supplyAsync(
                        () -> context.<@Nullable RecordBatch>call(super::read), context.executor());
        return batch;
    }

    @Override
    protected void release() {
        RecordBatch unused =
                ahead == null ? null : ahead.exceptionally(_ -> null).join();
        if (unused != null) {
            unused.close();
        }
        super.release();
    }

    private static @Nullable RecordBatch await(CompletableFuture<@Nullable RecordBatch> batch) {
        try {
            return batch.join();
        } catch (CompletionException e) {
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
    }
}
