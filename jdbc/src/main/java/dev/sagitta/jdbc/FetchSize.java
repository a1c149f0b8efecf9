package dev.sagitta.jdbc;

import java.sql.ResultSet;
import java.sql.SQLException;

/// Keeps what a driver buffers near a few megabytes, though it counts rows, whose size is known only once they are
/// read.
final class FetchSize {
    static final int FIRST = 16;

    private static final int MOST_ROWS = 16_384;
    private static final int GROWTH = 8;
    private static final long TARGET_BYTES = 4 << 20;

    private int size = FIRST;
    private int rows;
    private long bytes;

    void afterRow(ResultSet results, long rowBytes) throws SQLException {
        bytes += rowBytes;
        if (++rows == size) {
            size = Math.clamp(TARGET_BYTES * rows / Math.max(bytes, 1), 1, Math.min(size * GROWTH, MOST_ROWS));
            results.setFetchSize(size);
            rows = 0;
            bytes = 0;
        }
    }
}
