package dev.sagitta.query;

import dev.sagitta.core.ArgumentException;
import java.nio.file.Path;
import java.util.OptionalLong;

/// Where a query keeps the rows that it sorts, groups or joins.
///
/// @param memory about how many bytes it keeps before it spills; empty means half of what the allocator has left
/// @param spillFolder where its temporary files go
public record QueryOptions(OptionalLong memory, Path spillFolder) {
    public QueryOptions {
        if (memory.orElse(1) < 1) {
            throw new ArgumentException("the memory of a query must be at least 1 byte, not " + memory.getAsLong());
        }
    }

    /// Files go to the folder of the system property `sagitta.spill`, or else of `java.io.tmpdir`.
    public static QueryOptions defaults() {
        return new QueryOptions(
                OptionalLong.empty(),
                Path.of(System.getProperty("sagitta.spill", System.getProperty("java.io.tmpdir"))));
    }

    public QueryOptions withMemory(long bytes) {
        return new QueryOptions(OptionalLong.of(bytes), spillFolder);
    }

    public QueryOptions withSpillFolder(Path folder) {
        return new QueryOptions(memory, folder);
    }
}
