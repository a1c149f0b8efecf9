package dev.sagitta.text;

import dev.sagitta.core.internal.io.Origin;
import dev.sagitta.core.internal.io.Sink;
import dev.sagitta.table.BatchWriter;
import dev.sagitta.text.internal.write.TextEncoder;
import dev.sagitta.type.Schema;
import java.io.OutputStream;
import java.nio.channels.WritableByteChannel;
import java.nio.file.Path;
import java.util.function.Supplier;

/// Writes batches as CSV or JSON, in UTF-8. [BatchWriter] says how. The options alone choose the separator and the
/// compression, whatever a path's name is.
///
/// Every type can be written. Two fields of one name are refused on opening where they would be keys in JSON.
public final class TextWriter extends BatchWriter {
    private TextWriter(Supplier<Sink> output, Origin origin, Schema schema, CsvWriteOptions options) {
        super(schema, origin, output, checked -> TextEncoder.csv(checked, options, origin));
    }

    private TextWriter(Supplier<Sink> output, Origin origin, Schema schema, JsonWriteOptions options) {
        super(schema, origin, output, checked -> TextEncoder.json(checked, options));
    }

    /// Writes beside the path, and renames on [#finish].
    public static TextWriter open(Path path, Schema schema, CsvWriteOptions options) {
        return new TextWriter(() -> Sink.to(path), new Origin(path), schema, options);
    }

    public static TextWriter open(WritableByteChannel channel, Schema schema, CsvWriteOptions options) {
        return new TextWriter(() -> Sink.to(channel), Origin.UNNAMED, schema, options);
    }

    public static TextWriter open(OutputStream stream, Schema schema, CsvWriteOptions options) {
        return new TextWriter(() -> Sink.to(stream), Origin.UNNAMED, schema, options);
    }

    /// Writes beside the path, and renames on [#finish].
    public static TextWriter open(Path path, Schema schema, JsonWriteOptions options) {
        return new TextWriter(() -> Sink.to(path), new Origin(path), schema, options);
    }

    public static TextWriter open(WritableByteChannel channel, Schema schema, JsonWriteOptions options) {
        return new TextWriter(() -> Sink.to(channel), Origin.UNNAMED, schema, options);
    }

    public static TextWriter open(OutputStream stream, Schema schema, JsonWriteOptions options) {
        return new TextWriter(() -> Sink.to(stream), Origin.UNNAMED, schema, options);
    }
}
