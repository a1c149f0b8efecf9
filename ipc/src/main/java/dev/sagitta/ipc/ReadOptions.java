package dev.sagitta.ipc;

import dev.sagitta.core.ArgumentException;
import dev.sagitta.core.Validation;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// How IPC data is read: `ReadOptions.defaults().withColumns("fare", "tip")`.
///
/// @param validation how thoroughly each batch is checked
/// @param columns the columns to read, in this order, or null for all. Of a file, only their bytes are read.
/// @param batchBytes a stream from a file gives a larger uncompressed batch in smaller ranges of rows
public record ReadOptions(Validation validation, @Nullable List<String> columns, long batchBytes) {
    private static final ReadOptions DEFAULTS = new ReadOptions(Validation.FULL, null, 64 << 20);

    public ReadOptions {
        columns = columns == null ? null : List.copyOf(columns);
        if (batchBytes < 1) {
            throw new ArgumentException("the bytes in a batch must be at least 1, not " + batchBytes);
        }
    }

    /// Every column, validated in full, in batches of up to 64 MiB.
    public static ReadOptions defaults() {
        return DEFAULTS;
    }

    /// The defaults without the checks on content, for data that you made. Sizes and counts are still checked.
    public static ReadOptions trusted() {
        return DEFAULTS.withValidation(Validation.CHEAP);
    }

    public ReadOptions withValidation(Validation level) {
        return new ReadOptions(level, columns, batchBytes);
    }

    public ReadOptions withColumns(String... names) {
        return withColumns(List.of(names));
    }

    public ReadOptions withColumns(List<String> names) {
        return new ReadOptions(validation, names, batchBytes);
    }

    public ReadOptions withBatchBytes(long bytes) {
        return new ReadOptions(validation, columns, bytes);
    }
}
