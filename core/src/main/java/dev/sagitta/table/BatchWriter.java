package dev.sagitta.table;

import dev.sagitta.core.ArgumentException;
import dev.sagitta.core.ClosedException;
import dev.sagitta.core.InputOutputException;
import dev.sagitta.core.SagittaException;
import dev.sagitta.core.internal.check.Schemas;
import dev.sagitta.core.internal.io.Encoder;
import dev.sagitta.core.internal.io.Origin;
import dev.sagitta.core.internal.io.Sink;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.type.Metadata;
import dev.sagitta.type.Schema;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;

/// Writes batches in some format. For one thread at a time.
///
/// ```java
/// try (BatchWriter writer = options.open(path, schema)) {
///     writer.write(first).write(second);
///     writer.finish();
/// }
/// ```
///
/// Only [#finish] completes the output, so an exception never leaves something that passes for whole: a path keeps
/// its old contents, and a stream breaks off inside a message. Closing without `finish()` or [#abort] throws, so that
/// forgetting it cannot lose data unnoticed. A channel or stream is flushed after each call, and never closed.
public abstract class BatchWriter implements AutoCloseable {
    private final Schema schema;
    private final Origin origin;
    private final Sink sink;
    private final Encoder encoder;
    private boolean ended;

    /// `format` checks the schema before the output is touched, and gives what makes the encoder.
    @SuppressWarnings("this-escape") // Only private methods see it.
    protected BatchWriter(
            Schema schema, Origin origin, Supplier<Sink> output, Function<Schema, Function<Sink, Encoder>> format) {
        this.schema = schema;
        this.origin = origin;
        try {
            Function<Sink, Encoder> encoding = format.apply(schema);
            this.sink = output.get();
            this.encoder = encoding.apply(sink);
        } catch (SagittaException e) {
            throw origin.blame(e);
        }
        guarded(_ -> encoder.start());
    }

    /// Writes a batch, with its metadata if the format has room for that. After any failure, the output is abandoned.
    public final BatchWriter write(RecordBatch batch) {
        return guarded(scope -> {
            Schemas.requireMatch(schema, batch.schema(), "the batch");
            encoder.write(List.of(scope.pin(batch)), batch.metadata());
        });
    }

    public final BatchWriter write(Table table) {
        return guarded(scope -> {
            Schemas.requireMatch(schema, table.schema(), "the table");
            encoder.write(scope.pin(table).arrays(), Metadata.EMPTY);
        });
    }

    /// Writes the remaining batches of a stream, one at a time.
    public final BatchWriter write(BatchStream stream) {
        guarded(_ -> Schemas.requireMatch(schema, stream.schema(), "the stream"));
        try {
            for (RecordBatch batch : stream) {
                write(batch);
            }
        } catch (RuntimeException | Error e) {
            abortAfter(e);
            throw e;
        }
        return this;
    }

    /// Writes out the rows that the format has held back. In Parquet, this ends a row group.
    public final BatchWriter flush() {
        return guarded(_ -> encoder.flush());
    }

    /// The memory that those rows take.
    public final long heldBytes() {
        return encoder.heldBytes();
    }

    /// At least about how large the output would be if it were finished now, without the rows held back.
    public final long writtenBytes() {
        return sink.position() + encoder.footerBytes();
    }

    /// Completes the output, and puts a file in its place.
    public final void finish() {
        guarded(_ -> {
            encoder.finish();
            sink.commit();
        });
        ended = true;
        encoder.close();
    }

    /// Abandons the output on purpose. After [#finish] it does nothing.
    public final void abort() {
        if (ended) {
            return;
        }
        ended = true;
        try (encoder) {
            encoder.breakOff();
        } catch (InputOutputException _) {
            // No reader is left to mislead.
        } finally {
            sink.discard();
        }
    }

    /// Does nothing after [#finish], [#abort] or a failure. Otherwise it abandons the output and throws.
    @Override
    public final void close() {
        if (!ended) {
            SagittaException unfinished = origin.blame(
                    new ArgumentException("the writer was closed without finish(), so its output is abandoned"));
            abortAfter(unfinished);
            throw unfinished;
        }
    }

    private BatchWriter guarded(Consumer<Scope> step) {
        if (ended) {
            throw origin.blame(new ClosedException("this writer has finished, failed or been closed"));
        }
        try (Scope scope = Scope.open()) {
            step.accept(scope);
            return this;
        } catch (SagittaException e) {
            abortAfter(e);
            throw origin.blame(e);
        } catch (RuntimeException | Error e) {
            abortAfter(e);
            throw e;
        }
    }

    private void abortAfter(Throwable failure) {
        try {
            abort();
        } catch (RuntimeException also) {
            failure.addSuppressed(also);
        }
    }
}
