package dev.sagitta;

import dev.sagitta.ipc.ReadOptions;
import dev.sagitta.parquet.ParquetFile;
import dev.sagitta.parquet.ParquetReadOptions;
import dev.sagitta.query.FolderOptions;
import dev.sagitta.query.Query;
import dev.sagitta.query.ScanOptions;
import dev.sagitta.query.Written;
import dev.sagitta.query.internal.formats.FileFormats;
import dev.sagitta.query.internal.formats.Outputs;
import dev.sagitta.table.BatchStream;
import dev.sagitta.table.BatchWriter;
import dev.sagitta.table.Table;
import dev.sagitta.table.WriteFormat;
import dev.sagitta.text.TextFile;
import dev.sagitta.text.TextReadOptions;
import dev.sagitta.type.Metadata;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/// Reads and writes tables in one line.
///
/// ```java
/// Table trips = Sagitta.read(Path.of("trips.csv"));
/// Sagitta.write(trips.select("fare"), Path.of("fares.parquet"));
/// ```
///
/// The format of an input comes from its content, and that of an output from its ending: `.arrow` or `.feather` for
/// the IPC file format, `.arrows` for the stream format, `.parquet`, and `.csv`, `.tsv`, `.jsonl`, `.ndjson` or `.json`
/// with or without `.gz` or `.zst`. A write that fails leaves the old file whole, and may have its own input as its
/// target.
public final class Sagitta {
    private Sagitta() {}

    public static Table read(Path path) {
        return read(path, ReadOptions.defaults());
    }

    /// Reads and validates a whole file of any format, in parallel.
    public static Table read(Path path, ReadOptions options) {
        return new FileFormats(Files.isRegularFile(path) ? options : options.withBatchBytes(Long.MAX_VALUE)).read(path);
    }

    /// Reads a whole file that must be CSV or JSON.
    public static Table read(Path path, TextReadOptions options) {
        try (TextFile file = TextFile.open(path, options)) {
            return file.toTable();
        }
    }

    /// Reads a whole file that must be Parquet.
    public static Table read(Path path, ParquetReadOptions options) {
        try (ParquetFile file = ParquetFile.open(path, options)) {
            return file.toTable();
        }
    }

    public static BatchStream stream(Path path) {
        return stream(path, ReadOptions.defaults());
    }

    /// Reads a file of any format batch by batch, in little memory.
    public static BatchStream stream(Path path, ReadOptions options) {
        return new FileFormats(options).stream(path);
    }

    /// Reads a file that must be CSV or JSON, batch by batch. A first pass over it finds the types.
    public static BatchStream stream(Path path, TextReadOptions options) {
        try (TextFile file = TextFile.open(path, options)) {
            return file.stream();
        }
    }

    /// Reads a file that must be Parquet, batch by batch.
    public static BatchStream stream(Path path, ParquetReadOptions options) {
        try (ParquetFile file = ParquetFile.open(path, options)) {
            return file.stream();
        }
    }

    public static Table map(Path path) {
        return map(path, ReadOptions.defaults());
    }

    /// A table over an IPC file's own pages, with nothing copied. See [IpcFile#map(Path, ReadOptions)] for the terms.
    public static Table map(Path path, ReadOptions options) {
        return FileFormats.map(path, options);
    }

    /// A query of a file, of all files in and below a folder, or of a glob such as `logs/2024-*/**/*.arrow`.
    public static Query scan(Path path) {
        return Query.of(path);
    }

    /// See [#scan(Path)].
    public static Query scan(Path path, ScanOptions options) {
        return Query.of(List.of(path), options);
    }

    /// A query of a table, which must stay open until the query has started.
    public static Query scan(Table table) {
        return Query.of(table);
    }

    /// A query of the remaining batches of a stream, which can run once. The stream is not closed.
    public static Query scan(BatchStream stream) {
        return Query.of(stream);
    }

    public static void write(Table table, Path path) {
        write(table, path, Outputs.defaults(path));
    }

    /// Writes with a format's own options, such as `ParquetWriteOptions`. The ending must not be that of another.
    public static void write(Table table, Path path, WriteFormat options) {
        try (BatchWriter writer = Outputs.writer(path, table.schema(), Metadata.EMPTY, options)) {
            writer.write(table).finish();
        }
    }

    /// Writes a folder of files: `Sagitta.write(trips, folder, FolderOptions.partitionedBy("year"))`.
    public static Written write(Table table, Path folder, FolderOptions options) {
        return scan(table).write(folder, options);
    }

    public static void write(BatchStream stream, Path path) {
        write(stream, path, Outputs.defaults(path));
    }

    /// Writes the remaining batches of a stream, one at a time, and its metadata unless the options have some.
    public static void write(BatchStream stream, Path path, WriteFormat options) {
        try (BatchWriter writer = Outputs.writer(path, stream.schema(), stream.metadata(), options)) {
            writer.write(stream).finish();
        }
    }
}
