package dev.sagitta.text;

import dev.sagitta.core.internal.io.Feed;
import dev.sagitta.core.internal.io.Origin;
import dev.sagitta.table.BatchStream;
import dev.sagitta.table.Table;
import dev.sagitta.text.internal.read.Document;
import dev.sagitta.type.Schema;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;

/// CSV, TSV, JSON Lines or a JSON array, plain or packed with gzip or Zstandard. For one thread at a time.
///
/// ```java
/// try (TextFile orders = TextFile.open(Path.of("orders.csv"))) {
///     Table table = orders.toTable();
///     orders.notices().forEach(IO::println);     // what was detected, skipped or left as text
/// }
/// ```
///
/// Types come from all the rows, and never lose what was written. Tables and streams outlive the file.
public final class TextFile implements AutoCloseable {
    private final Document document;

    private TextFile(Document document) {
        this.document = document;
    }

    public static TextFile open(Path path) {
        return open(path, TextReadOptions.defaults());
    }

    /// The path may also be a pipe.
    public static TextFile open(Path path, TextReadOptions options) {
        return new TextFile(Document.open(path, options));
    }

    public static TextFile open(InputStream stream) {
        return open(stream, TextReadOptions.defaults());
    }

    /// It reads the first 8 MiB at once. The stream is never closed.
    public static TextFile open(InputStream stream, TextReadOptions options) {
        return new TextFile(Document.of(_ -> Feed.of(stream), Origin.UNNAMED, options));
    }

    public TextFormat format() {
        return document.format();
    }

    /// It reads all of a file, but only the first 8 MiB of a stream. A later value there that does not fit is an error.
    public Schema schema() {
        return document.schema();
    }

    /// A long stream is first copied to a temporary file.
    public long rowCount() {
        return document.rowCount();
    }

    /// What was detected, skipped or left as text. The listener in the options has heard the same.
    public List<Notice> notices() {
        return document.notices();
    }

    /// All the rows, in one pass if it comes before [#schema]. A long stream is then first copied to a temporary file,
    /// so that its types too come from all of it.
    public Table toTable() {
        return document.toTable();
    }

    /// Batch by batch, in little memory, with the types of [#schema].
    public BatchStream stream() {
        return document.stream();
    }

    @Override
    public void close() {
        document.close();
    }
}
