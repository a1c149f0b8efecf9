package dev.sagitta.table;

import dev.sagitta.core.ClosedException;
import dev.sagitta.core.SagittaException;
import dev.sagitta.core.internal.check.Schemas;
import dev.sagitta.type.Metadata;
import dev.sagitta.type.Schema;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/// A schema, then batches: the one way in and out of files, queries and other systems. For one thread at a time.
///
/// ```java
/// try (BatchStream stream = table.stream()) {
///     for (RecordBatch batch : stream) { ... }   // each batch is lent until the next step
/// }
/// ```
///
/// A stream lets go of what it opened when it ends, fails or is closed. After a failure every read fails, so a
/// broken stream never passes for a complete one. To write your own, implement [#read].
public abstract class BatchStream implements Iterable<RecordBatch>, AutoCloseable {
    private final Schema schema;
    private @Nullable RecordBatch onLoan;
    // Found by an iterator's hasNext, and still the next batch for whoever asks.
    private @Nullable RecordBatch ahead;
    private @Nullable RuntimeException failure;
    private boolean released;
    private boolean closed;

    protected BatchStream(Schema schema) {
        this.schema = schema;
    }

    /// A stream of these batches, which outlives them.
    public static BatchStream of(Schema schema, List<RecordBatch> batches) {
        batches.forEach(batch -> Schemas.requireMatch(schema, batch.schema(), "a batch"));
        Deque<RecordBatch> left =
                batches.stream().map(RecordBatch::retain).collect(Collectors.toCollection(ArrayDeque::new));
        return new BatchStream(schema) {
            @Override
            protected @Nullable RecordBatch read() {
                return left.poll();
            }

            @Override
            protected void release() {
                left.forEach(RecordBatch::close);
            }
        };
    }

    /// A stream that asks `source` for each batch until it gives null. The stream owns the batches it is given.
    public static BatchStream generate(Schema schema, Supplier<@Nullable RecordBatch> source) {
        return new BatchStream(schema) {
            @Override
            protected @Nullable RecordBatch read() {
                return source.get();
            }
        };
    }

    /// The next batch, which the caller will own, or null at the end.
    protected abstract @Nullable RecordBatch read();

    /// Lets go of whatever this stream opened. Called once.
    protected void release() {}

    public final Schema schema() {
        return schema;
    }

    /// What the source carries besides its schema's metadata, such as the metadata in the footer of a file.
    public Metadata metadata() {
        return Metadata.EMPTY;
    }

    /// The next batch, which is yours, or null at the end.
    public final @Nullable RecordBatch next() {
        endLoan();
        if (closed) {
            throw new ClosedException("this stream is closed");
        }
        if (failure != null) {
            throw failure;
        }
        RecordBatch batch = ahead;
        if (batch != null) {
            ahead = null;
            return batch;
        }
        try {
            batch = released ? null : read();
            if (batch == null) {
                releaseOnce();
            } else {
                Schemas.requireMatch(schema, batch.schema(), "a batch");
            }
            return batch;
        } catch (RuntimeException | Error e) {
            failure = e instanceof RuntimeException thrown
                    ? thrown
                    : new SagittaException("an earlier read of this stream failed", e);
            try (RecordBatch _ = batch) {
                releaseOnce();
            } catch (RuntimeException also) {
                e.addSuppressed(also);
            }
            throw e;
        }
    }

    /// The remaining batches, each lent until the next step. `retain()` keeps one for longer.
    @Override
    public final Iterator<RecordBatch> iterator() {
        return new Iterator<>() {
            @Override
            public boolean hasNext() {
                ahead = BatchStream.this.next();
                return ahead != null;
            }

            @Override
            public RecordBatch next() {
                onLoan = BatchStream.this.next();
                if (onLoan == null) {
                    throw new NoSuchElementException();
                }
                return onLoan.lend();
            }
        };
    }

    /// Reads the remaining batches into a table.
    public final Table toTable() {
        return Table.fromBatches(schema, this);
    }

    @Override
    public final void close() {
        closed = true;
        if (ahead != null) {
            ahead.close();
        }
        endLoan();
        releaseOnce();
    }

    private void endLoan() {
        if (onLoan != null) {
            onLoan.close();
            onLoan = null;
        }
    }

    private void releaseOnce() {
        if (!released) {
            released = true;
            release();
        }
    }
}
