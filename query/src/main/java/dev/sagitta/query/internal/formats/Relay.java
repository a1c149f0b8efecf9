package dev.sagitta.query.internal.formats;

import dev.sagitta.table.BatchStream;
import dev.sagitta.table.RecordBatch;
import dev.sagitta.type.Metadata;
import org.jspecify.annotations.Nullable;

/// Passes on the batches of another stream, and closes it.
public class Relay extends BatchStream {
    final BatchStream source;

    protected Relay(BatchStream source) {
        super(source.schema());
        this.source = source;
    }

    @Override
    public Metadata metadata() {
        return source.metadata();
    }

    @Override
    protected @Nullable RecordBatch read() {
        return source.next();
    }

    @Override
    protected void release() {
        source.close();
    }
}
