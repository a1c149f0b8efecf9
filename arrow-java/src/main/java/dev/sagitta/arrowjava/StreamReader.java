package dev.sagitta.arrowjava;

import dev.sagitta.table.BatchStream;
import dev.sagitta.table.RecordBatch;
import java.io.IOException;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.arrow.c.CDataDictionaryProvider;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.dictionary.Dictionary;
import org.apache.arrow.vector.ipc.ArrowReader;

/// A stream as Arrow Java's reader. Its failures arrive as they were thrown.
final class StreamReader extends ArrowReader {
    private final BatchStream batches;
    private final CDataDictionaryProvider provider = new CDataDictionaryProvider();

    StreamReader(BufferAllocator allocator, BatchStream batches) {
        super(allocator);
        this.batches = batches;
    }

    @Override
    public boolean loadNextBatch() throws IOException {
        prepareLoadNextBatch();
        try (RecordBatch batch = batches.next()) {
            if (batch != null) {
                ArrowJava.load(allocator, batch, getVectorSchemaRoot(), provider);
            }
            return batch != null;
        }
    }

    @Override
    public Map<Long, Dictionary> getDictionaryVectors() throws IOException {
        ensureInitialized();
        return getDictionaryIds().stream().collect(Collectors.toMap(id -> id, provider::lookup));
    }

    @Override
    public Set<Long> getDictionaryIds() {
        return provider.getDictionaryIds();
    }

    @Override
    public Dictionary lookup(long id) {
        return provider.lookup(id);
    }

    @Override
    public long bytesRead() {
        return 0;
    }

    @Override
    protected org.apache.arrow.vector.types.pojo.Schema readSchema() {
        return ArrowJava.toSchema(allocator, batches.schema(), provider);
    }

    @Override
    protected void closeReadSource() {
        try (provider) {
            batches.close();
        }
    }
}
