package dev.sagitta.jdbc;

import dev.sagitta.core.ArgumentException;
import dev.sagitta.type.DataType;
import java.util.HashMap;
import java.util.Map;

/// How rows become batches.
///
/// @param batchRows the most rows in a batch
/// @param batchBytes a batch ends with the row that brings its values to this size
/// @param types the types to read columns as, by name, in place of those that the database declares
public record JdbcOptions(int batchRows, long batchBytes, Map<String, DataType> types) {
    private static final long MAX_BATCH_BYTES = 1 << 30;

    public JdbcOptions {
        if (batchRows < 1 || batchBytes < 1 || batchBytes > MAX_BATCH_BYTES) {
            throw new ArgumentException("a batch needs at least one row, and from one byte to 1 GiB");
        }
        types = Map.copyOf(types);
    }

    /// 32,768 rows or 16 MiB.
    public static JdbcOptions defaults() {
        return new JdbcOptions(32_768, 16 << 20, Map.of());
    }

    public JdbcOptions withBatchRows(int rows) {
        return new JdbcOptions(rows, batchBytes, types);
    }

    public JdbcOptions withBatchBytes(long bytes) {
        return new JdbcOptions(batchRows, bytes, types);
    }

    /// A value that does not fit the type is an error. Every column fits a string.
    public JdbcOptions withType(String column, DataType type) {
        Map<String, DataType> more = new HashMap<>(types);
        more.put(column, type);
        return new JdbcOptions(batchRows, batchBytes, more);
    }
}
