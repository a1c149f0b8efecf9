package dev.sagitta.query.internal.files;

import dev.sagitta.table.BatchStream;
import dev.sagitta.compute.Expression;
import dev.sagitta.ipc.Ipc;
import dev.sagitta.ipc.IpcFile;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import java.nio.file.Path;
import dev.sagitta.ipc.ReadOptions;
import dev.sagitta.type.Schema;
import dev.sagitta.core.Validation;

import dev.sagitta.compute.Source;

/// Arrow IPC in either form. It has no statistics, so conditions are of no use.
record IpcFiles(Validation validation) implements FileFormat {
    /// A larger batch is read in ranges of an eighth of this, which stay in cache.
    private static final long BATCH_BYTES = 8 << 20;

    @Override
    public Schema schema(Path file) {
        try (BatchStream stream = Ipc.read(file)) {
            return stream.schema();
        }
    }

    @Override
    public Source.Reading read(Path file, List<String> columns, List<Expression> conditions) {
        IpcFile open = IpcFile.open(file, new ReadOptions(validation, columns, BATCH_BYTES));
        Iterator<BatchStream> parts = open.parts();
        return new Source.Reading() {
            @Override
            public @Nullable BatchStream next() {
                return parts.hasNext() ? parts.next() : null;
            }

            @Override
            public void close() {
                open.close();
            }
        };
    }
}
