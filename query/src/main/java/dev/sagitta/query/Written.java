package dev.sagitta.query;

import dev.sagitta.core.internal.text.Previews;
import java.nio.file.Path;
import java.util.List;

/// The files that a write made.
public record Written(List<Written.File> files) {
    /// One file. Its `bytes` are 0 if it is a pipe or device.
    public record File(Path path, long rows, long bytes) {}

    public Written {
        files = List.copyOf(files);
    }

    public List<Path> paths() {
        return files.stream().map(File::path).toList();
    }

    public long rows() {
        return files.stream().mapToLong(File::rows).sum();
    }

    public long bytes() {
        return files.stream().mapToLong(File::bytes).sum();
    }

    @Override
    public String toString() {
        return Previews.counted(rows(), "row") + " in " + Previews.counted(files.size(), "file") + " of "
                + Previews.counted(bytes(), "byte");
    }
}
