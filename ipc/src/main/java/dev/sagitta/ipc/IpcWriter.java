package dev.sagitta.ipc;

import dev.sagitta.core.ArgumentException;
import dev.sagitta.core.ClosedException;
import dev.sagitta.core.InputOutputException;
import dev.sagitta.core.SagittaException;
import dev.sagitta.core.internal.check.Schemas;
import dev.sagitta.core.internal.io.Origin;
import dev.sagitta.core.internal.io.Sink;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.ipc.internal.format.WireSchema;
import dev.sagitta.ipc.internal.write.MessageWriter;
import dev.sagitta.table.BatchStream;
import dev.sagitta.table.RecordBatch;
import dev.sagitta.table.Table;
import dev.sagitta.type.Metadata;
import dev.sagitta.type.Schema;
import java.io.OutputStream;
import java.nio.channels.WritableByteChannel;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;

/// Writes batches in the IPC file or stream format. For one thread at a time.
///
/// ```java
/// try (IpcWriter writer = IpcWriter.open(path, schema, IpcFormat.FILE)) {
///     writer.write(first).write(second);
///     writer.finish();
/// }
/// ```
///
/// Only [#finish] completes the output, so an exception never leaves something that passes for whole: a path keeps
/// its old contents, and a stream breaks off inside a message. Closing without `finish()` or [#abort] throws, so that
/// forgetting it cannot lose data unnoticed. A channel or stream is flushed after each call, and never closed.
public final class IpcWriter implements AutoCloseable {
    private final Schema schema;
    private final Sink sink;
    private final Origin origin;
    private final MessageWriter messages;
    private boolean ended;

    private IpcWriter(WireSchema wire, Sink sink, Origin origin, IpcFormat format, WriteOptions options) {
        this.schema = wire.schema();
        this.sink = sink;
        this.origin = origin;
        this.messages = new MessageWriter(sink, wire, format, options);
    }

    public static IpcWriter open(Path path, Schema schema, IpcFormat format) {
        return open(path, schema, format, WriteOptions.defaults());
    }

    /// Writes beside the path, and renames on [#finish]. A symbolic link is followed, an existing file's permissions
    /// are kept, and a pipe or device is written directly.
    public static IpcWriter open(Path path, Schema schema, IpcFormat format, WriteOptions options) {
        return open(() -> Sink.to(path), new Origin(path), schema, format, options);
    }

    public static IpcWriter open(WritableByteChannel channel, Schema schema, IpcFormat format) {
        return open(channel, schema, format, WriteOptions.defaults());
    }

    public static IpcWriter open(WritableByteChannel channel, Schema schema, IpcFormat format, WriteOptions options) {
        return open(() -> Sink.to(channel), Origin.UNNAMED, schema, format, options);
    }

    public static IpcWriter open(OutputStream stream, Schema schema, IpcFormat format) {
        return open(stream, schema, format, WriteOptions.defaults());
    }

    public static IpcWriter open(OutputStream stream, Schema schema, IpcFormat format, WriteOptions options) {
        return open(() -> Sink.to(stream), Origin.UNNAMED, schema, format, options);
    }

    /// Writes a batch with its metadata. After any failure, the output is abandoned.
    public IpcWriter write(RecordBatch batch) {
        return guarded(scope -> {
            Schemas.requireMatch(schema, batch.schema(), "the batch");
            messages.write(List.of(scope.pin(batch)), batch.metadata());
        });
    }

    public IpcWriter write(Table table) {
        return guarded(scope -> {
            Schemas.requireMatch(schema, table.schema(), "the table");
            messages.write(scope.pin(table).arrays(), Metadata.EMPTY);
        });
    }

    /// Writes the remaining batches of a stream, one at a time.
    public IpcWriter write(BatchStream stream) {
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

    /// Completes the output, and puts a file in its place.
    public void finish() {
        guarded(_ -> {
            messages.finish();
            sink.commit();
        });
        ended = true;
        messages.close();
    }

    /// Abandons the output on purpose. After [#finish] it does nothing.
    public void abort() {
        if (ended) {
            return;
        }
        ended = true;
        try (messages) {
            messages.breakOff();
        } catch (InputOutputException _) {
            // No reader is left to mislead.
        } finally {
            sink.discard();
        }
    }

    /// Does nothing after [#finish], [#abort] or a failure. Otherwise it abandons the output and throws.
    @Override
    public void close() {
        if (!ended) {
            SagittaException unfinished = origin.blame(
                    new ArgumentException("the writer was closed without finish(), so its output is abandoned"));
            abortAfter(unfinished);
            throw unfinished;
        }
    }

    private static IpcWriter open(
            Supplier<Sink> output, Origin origin, Schema schema, IpcFormat format, WriteOptions options) {
        IpcWriter writer;
        try {
            writer = new IpcWriter(WireSchema.of(schema), output.get(), origin, format, options);
        } catch (SagittaException e) {
            throw origin.blame(e);
        }
        return writer.guarded(_ -> writer.messages.start());
    }

    private IpcWriter guarded(Consumer<Scope> step) {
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
