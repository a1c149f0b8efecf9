package dev.sagitta.ipc;

import dev.sagitta.core.ArgumentException;
import dev.sagitta.table.WriteFormat;
import dev.sagitta.type.Metadata;
import dev.sagitta.type.Schema;
import java.nio.channels.WritableByteChannel;
import java.nio.file.Path;

/// How IPC data is written: `WriteOptions.defaults().withCompression(Compression.ZSTD)`.
///
/// @param metadata goes in a file's footer, and on the first message in both formats
/// @param batchRows a batch of more rows is cut; each piece keeps the batch's metadata
/// @param batchBytes a batch of more bytes before compression is cut
/// @param dictionaryDeltas whether a stream sends only the new entries of a dictionary that grew. Polars cannot read
///     those.
public record WriteOptions(
        Compression compression, Metadata metadata, long batchRows, long batchBytes, boolean dictionaryDeltas)
        implements WriteFormat {
    private static final WriteOptions DEFAULTS =
            new WriteOptions(Compression.NONE, Metadata.EMPTY, Long.MAX_VALUE, 16 << 20, false);

    public WriteOptions {
        if (batchRows < 1 || batchBytes < 1) {
            throw new ArgumentException(
                    "the rows and bytes in a batch must be at least 1, not " + Math.min(batchRows, batchBytes));
        }
    }

    /// No compression, batches of up to 16 MiB, and no deltas.
    public static WriteOptions defaults() {
        return DEFAULTS;
    }

    public WriteOptions withCompression(Compression codec) {
        return new WriteOptions(codec, metadata, batchRows, batchBytes, dictionaryDeltas);
    }

    public WriteOptions withMetadata(Metadata other) {
        return new WriteOptions(compression, other, batchRows, batchBytes, dictionaryDeltas);
    }

    public WriteOptions withBatchRows(long rows) {
        return new WriteOptions(compression, metadata, rows, batchBytes, dictionaryDeltas);
    }

    public WriteOptions withBatchBytes(long bytes) {
        return new WriteOptions(compression, metadata, batchRows, bytes, dictionaryDeltas);
    }

    public WriteOptions withDictionaryDeltas(boolean enabled) {
        return new WriteOptions(compression, metadata, batchRows, batchBytes, enabled);
    }

    @Override
    public String ending() {
        return ".arrow";
    }

    /// The path's ending chooses between the file and the stream format.
    @Override
    public IpcWriter open(Path path, Schema schema) {
        return IpcWriter.open(path, schema, IpcFormat.of(path), this);
    }

    @Override
    public IpcWriter open(WritableByteChannel channel, Schema schema) {
        return IpcWriter.open(channel, schema, IpcFormat.FILE, this);
    }
}
