package dev.sagitta.table;

import dev.sagitta.type.Schema;
import java.nio.channels.WritableByteChannel;
import java.nio.file.Path;

/// A file format with its options for writing. Each format's options implement this.
public interface WriteFormat {
    /// How the names of the files in a written folder end, such as `.parquet`.
    String ending();

    /// Writes beside the path, and renames on [BatchWriter#finish].
    BatchWriter open(Path path, Schema schema);

    /// Writes a file's bytes to a channel, which is never closed.
    BatchWriter open(WritableByteChannel channel, Schema schema);
}
