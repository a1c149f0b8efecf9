package dev.sagitta.query;

import dev.sagitta.core.ArgumentException;
import dev.sagitta.ipc.WriteOptions;
import dev.sagitta.table.WriteFormat;
import java.util.List;
import java.util.Set;

/// How a folder is written: `FolderOptions.partitionedBy("year").withMode(WriteMode.APPEND)`.
///
/// @param partitions the columns whose values name the subfolders, as in `year=2024/`, from the outermost
/// @param fileBytes a partition goes on in a new file before one grows larger than about this
/// @param openFiles how many data files may be open at once. It does not change which files are written.
/// @param format how each file is written: IPC's `WriteOptions`, or those of Parquet, CSV or JSON
public record FolderOptions(
        List<String> partitions, WriteMode mode, long fileBytes, int openFiles, WriteFormat format) {
    public FolderOptions {
        partitions = List.copyOf(partitions);
        if (Set.copyOf(partitions).size() < partitions.size()) {
            throw new ArgumentException("a partition column is named twice in " + partitions);
        }
        if (fileBytes < 1 || openFiles < 1) {
            throw new ArgumentException(
                    "the bytes in a file and the open files must be at least 1, not " + Math.min(fileBytes, openFiles));
        }
    }

    /// No partitions, a folder without data, Arrow files of up to 1 GiB, and 128 open files.
    public static FolderOptions defaults() {
        return partitionedBy();
    }

    /// The defaults, with these partition columns.
    public static FolderOptions partitionedBy(String... columns) {
        return new FolderOptions(List.of(columns), WriteMode.CREATE, 1 << 30, 128, WriteOptions.defaults());
    }

    public FolderOptions withMode(WriteMode other) {
        return new FolderOptions(partitions, other, fileBytes, openFiles, format);
    }

    public FolderOptions withFileBytes(long bytes) {
        return new FolderOptions(partitions, mode, bytes, openFiles, format);
    }

    public FolderOptions withOpenFiles(int count) {
        return new FolderOptions(partitions, mode, fileBytes, count, format);
    }

    public FolderOptions withFormat(WriteFormat other) {
        return new FolderOptions(partitions, mode, fileBytes, openFiles, other);
    }
}
