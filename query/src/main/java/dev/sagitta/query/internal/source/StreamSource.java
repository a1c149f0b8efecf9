package dev.sagitta.query.internal.source;

import dev.sagitta.compute.Expression;
import dev.sagitta.compute.Source;
import dev.sagitta.core.ArgumentException;
import dev.sagitta.table.BatchStream;
import dev.sagitta.table.RecordBatch;
import dev.sagitta.table.Table;
import dev.sagitta.type.Schema;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/// A user's stream, which can be read once, and only on the thread that runs the query.
public final class StreamSource implements Source {
    private final BatchStream stream;
    private final AtomicBoolean used = new AtomicBoolean();

    public StreamSource(BatchStream stream) {
        this.stream = stream;
    }

    @Override
    public Schema schema() {
        return stream.schema();
    }

    @Override
    public Reading read(List<String> columns, List<Expression> conditions) {
        if (used.getAndSet(true)) {
            throw new ArgumentException(
                    "a query of a stream can read it only once; read it into a table to use it again");
        }
        return new Reading() {
            private Reading batch = () -> null;
            private @Nullable BatchStream ahead;

            @Override
            public @Nullable BatchStream next() {
                while (ahead == null) {
                    try (RecordBatch read = stream.next();
                            Table whole = read == null ? null : Table.of(read)) {
                        if (whole == null) {
                            return null;
                        }
                        batch.close();
                        batch = new TableSource(whole).read(columns, conditions);
                    }
                    ahead = batch.next();
                }
                BatchStream part = ahead;
                ahead = batch.next();
                return part;
            }

            @Override
            public boolean isReady() {
                return ahead != null;
            }

            @Override
            public void close() {
                try (BatchStream _ = ahead) {
                    batch.close();
                }
            }
        };
    }

    @Override
    public String toString() {
        return "a stream";
    }
}
