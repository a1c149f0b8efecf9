package dev.sagitta.parquet;

import dev.sagitta.core.ArgumentException;
import dev.sagitta.type.TimeUnit;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// How Parquet is read: `ParquetReadOptions.defaults().withColumns("fare", "pickup.city")`.
///
/// @param columns the columns to read, in this order, or null for all. A path with dots picks a field inside a column.
/// @param dictionaries the columns to read as dictionary arrays, besides those that were written as such
/// @param int96Unit the unit for INT96 timestamps, whose finer digits are then dropped. If null, it is microseconds for
///     Spark's files and nanoseconds for others, and a timestamp that would change is an error.
/// @param batchBytes about how large the batches of a stream are, at most
public record ParquetReadOptions(
        @Nullable List<String> columns,
        List<String> dictionaries,
        @Nullable TimeUnit int96Unit,
        long batchBytes) {
    private static final ParquetReadOptions DEFAULTS = new ParquetReadOptions(null, List.of(), null, 16 << 20);

    public ParquetReadOptions {
        columns = columns == null ? null : List.copyOf(columns);
        dictionaries = List.copyOf(dictionaries);
        if (batchBytes < 1) {
            throw new ArgumentException("the bytes in a batch must be at least 1, not " + batchBytes);
        }
    }

    /// Every column, in batches of up to 16 MiB.
    public static ParquetReadOptions defaults() {
        return DEFAULTS;
    }

    public ParquetReadOptions withColumns(String... names) {
        return withColumns(List.of(names));
    }

    public ParquetReadOptions withColumns(List<String> names) {
        return new ParquetReadOptions(names, dictionaries, int96Unit, batchBytes);
    }

    public ParquetReadOptions withDictionaries(String... names) {
        return new ParquetReadOptions(columns, List.of(names), int96Unit, batchBytes);
    }

    public ParquetReadOptions withInt96Unit(TimeUnit unit) {
        return new ParquetReadOptions(columns, dictionaries, unit, batchBytes);
    }

    public ParquetReadOptions withBatchBytes(long bytes) {
        return new ParquetReadOptions(columns, dictionaries, int96Unit, bytes);
    }
}
