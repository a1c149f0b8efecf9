package dev.sagitta.arrowjava;

import dev.sagitta.cdata.CSchema;
import dev.sagitta.core.InputOutputException;
import dev.sagitta.table.BatchStream;
import dev.sagitta.table.RecordBatch;
import dev.sagitta.type.Schema;
import java.io.IOException;
import org.apache.arrow.c.Data;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.jspecify.annotations.Nullable;

/// The batches of Arrow Java's reader.
final class ReaderStream extends BatchStream {
    private final BufferAllocator allocator;
    private final ArrowReader reader;

    private ReaderStream(Schema schema, BufferAllocator allocator, ArrowReader reader) {
        super(schema);
        this.allocator = allocator;
        this.reader = reader;
    }

    static BatchStream of(BufferAllocator allocator, ArrowReader reader) {
        try (CSchema schema = CSchema.allocate()) {
            Data.exportSchema(allocator, reader.getVectorSchemaRoot().getSchema(), reader, ArrowJava.theirs(schema));
            return new ReaderStream(schema.takeSchema(), allocator, reader);
        } catch (IOException e) {
            throw closing(reader, failed(e));
        } catch (RuntimeException e) {
            throw closing(reader, e);
        }
    }

    @Override
    protected @Nullable RecordBatch read() {
        try {
            if (!reader.loadNextBatch()) {
                return null;
            }
            VectorSchemaRoot root = reader.getVectorSchemaRoot();
            RecordBatch batch = ArrowJava.fromRoot(allocator, root, reader);
            // A reader may write its next batch over this one, unless its vectors let go of the buffers.
            root.clear();
            return batch;
        } catch (IOException e) {
            throw failed(e);
        }
    }

    @Override
    protected void release() {
        try {
            reader.close();
        } catch (IOException e) {
            throw failed(e);
        }
    }

    private static RuntimeException closing(ArrowReader reader, RuntimeException failure) {
        try {
            reader.close();
        } catch (IOException also) {
            failure.addSuppressed(also);
        }
        return failure;
    }

    private static InputOutputException failed(IOException cause) {
        return new InputOutputException("Arrow Java's reader failed: " + cause.getMessage(), cause);
    }
}
