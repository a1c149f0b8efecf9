package dev.sagitta.duckdb.internal;

import dev.sagitta.compute.Expression;
import dev.sagitta.table.BatchStream;
import dev.sagitta.table.RecordBatch;
import dev.sagitta.type.Schema;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// One pass over a source, dealt to DuckDB's threads in numbered pieces.
final class Scan implements AutoCloseable {
    // As many as in one of DuckDB's own row groups.
    private static final long PIECE_ROWS = 122_880;

    final Schema schema;
    private final Sources sources;
    private final Source source;
    private final int[] columns;
    private final List<Expression> filters;
    private @Nullable BatchStream stream;
    private @Nullable RecordBatch batch;
    private long dealtRows;
    private long dealtPieces;

    record Piece(long position, RecordBatch rows) {}

    Scan(Sources sources, Source source, int[] columns, List<Expression> filters) {
        this.sources = sources;
        this.source = source;
        this.columns = columns;
        this.filters = List.copyOf(filters);
        this.schema = Conversions.schema(source.schema.select(columns));
    }

    long mostThreads() {
        return Math.ceilDiv(source.rowCount().orElse(Long.MAX_VALUE), PIECE_ROWS) + 1;
    }

    <T extends @Nullable Object> T working(Supplier<T> work) {
        return sources.working(source, work);
    }

    /// Null at the end. The source is opened by the first call, so that scans that wait their turn hold nothing.
    synchronized @Nullable Piece next() {
        if (stream == null) {
            stream = source.open(columns, filters);
        }
        while (batch == null || dealtRows == batch.rowCount()) {
            if (batch != null) {
                batch.close();
                batch = null;
            }
            batch = stream.next();
            dealtRows = 0;
            if (batch == null) {
                return null;
            }
        }
        RecordBatch rows = batch.slice(dealtRows, Math.min(PIECE_ROWS, batch.rowCount() - dealtRows));
        dealtRows += rows.rowCount();
        return new Piece(dealtPieces++, rows);
    }

    @Override
    public synchronized void close() {
        if (batch != null) {
            batch.close();
        }
        if (stream != null) {
            stream.close();
        }
    }
}
