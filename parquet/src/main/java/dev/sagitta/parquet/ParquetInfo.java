package dev.sagitta.parquet;

import dev.sagitta.array.Scalar;
import java.util.List;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/// What a Parquet file's footer says, of all its columns.
///
/// @param writer the program that made it
public record ParquetInfo(long bytes, String writer, List<RowGroup> rowGroups) {
    /// Some of the rows.
    ///
    /// @param columns one for each leaf of the schema
    public record RowGroup(long rows, List<Column> columns) {}

    /// One column in one row group. Encodings, type and compression have the names that Parquet gives them.
    ///
    /// @param path its name, behind those of the groups above it
    /// @param values with the nulls and empty lists
    /// @param min null if there is none that can be trusted, as is `max`. Those of strings may be cut short.
    public record Column(
            String path,
            String physicalType,
            String compression,
            List<String> encodings,
            long values,
            long storedBytes,
            long expandedBytes,
            OptionalLong nulls,
            @Nullable Scalar min,
            @Nullable Scalar max,
            boolean hasPageIndex,
            boolean hasBloomFilter) {}
}
