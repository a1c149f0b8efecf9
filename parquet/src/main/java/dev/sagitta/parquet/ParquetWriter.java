package dev.sagitta.parquet;

import dev.sagitta.core.internal.io.Origin;
import dev.sagitta.core.internal.io.Sink;
import dev.sagitta.parquet.internal.write.FileWriter;
import dev.sagitta.table.BatchWriter;
import dev.sagitta.table.Table;
import dev.sagitta.type.Schema;
import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.nio.channels.WritableByteChannel;
import java.nio.file.Path;
import java.util.function.Supplier;

/// Writes batches as Parquet. [BatchWriter] says how. A type that Parquet cannot hold is refused on opening.
public final class ParquetWriter extends BatchWriter {
    private ParquetWriter(Supplier<Sink> output, Origin origin, Schema schema, ParquetWriteOptions options) {
        super(schema, origin, output, checked -> FileWriter.of(checked, options));
    }

    public static ParquetWriter open(Path path, Schema schema) {
        return open(path, schema, ParquetWriteOptions.defaults());
    }

    /// Writes beside the path, and renames on [#finish].
    public static ParquetWriter open(Path path, Schema schema, ParquetWriteOptions options) {
        return new ParquetWriter(() -> Sink.to(path), new Origin(path), schema, options);
    }

    public static ParquetWriter open(WritableByteChannel channel, Schema schema, ParquetWriteOptions options) {
        return new ParquetWriter(() -> Sink.to(channel), Origin.UNNAMED, schema, options);
    }

    public static ParquetWriter open(OutputStream stream, Schema schema, ParquetWriteOptions options) {
        return new ParquetWriter(() -> Sink.to(stream), Origin.UNNAMED, schema, options);
    }

    public static byte[] toBytes(Table table, ParquetWriteOptions options) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ParquetWriter writer = open(bytes, table.schema(), options)) {
            writer.write(table).finish();
        }
        return bytes.toByteArray();
    }
}
