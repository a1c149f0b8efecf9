package dev.sagitta.jdbc;

import dev.sagitta.table.BatchStream;
import dev.sagitta.table.RecordBatch;
import dev.sagitta.table.Table;
import dev.sagitta.type.Schema;
import java.lang.ref.Cleaner;
import java.lang.ref.Reference;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/// A query and its parameters. Each run takes a connection, and streams by cursor in a transaction of its own.
///
/// ```java
/// try (BatchStream batches = Jdbc.query(shop, "SELECT * FROM orders WHERE day >= ?", since).stream()) {
///     for (RecordBatch batch : batches) { ... }
/// }
/// ```
public final class JdbcQuery {
    private static final Cleaner FORGOTTEN = Cleaner.create();

    private final DataSource source;
    private final String sql;
    private final List<@Nullable Object> parameters;
    private final Set<Cursor> running = ConcurrentHashMap.newKeySet();
    private final AtomicBoolean cancelled = new AtomicBoolean();

    JdbcQuery(DataSource source, String sql, List<@Nullable Object> parameters) {
        this.source = source;
        this.sql = sql;
        this.parameters = parameters;
    }

    /// Runs the query. Its connection goes back, as it came, when the stream ends, fails, is closed or is cancelled.
    public BatchStream stream() {
        return stream(JdbcOptions.defaults());
    }

    public BatchStream stream(JdbcOptions options) {
        Cursor cursor = new Cursor(cancelled, running);
        BatchStream stream = new Results(cursor.open(source, sql, parameters, options), cursor);
        FORGOTTEN.register(stream, cursor::abandon);
        return stream;
    }

    public Table toTable() {
        return toTable(JdbcOptions.defaults());
    }

    public Table toTable(JdbcOptions options) {
        try (BatchStream batches = stream(options)) {
            return batches.toTable();
        }
    }

    /// Stops all runs of this query, from any thread, and returns once their connections are back. They roll back, and
    /// they and later runs throw a [CancelledException].
    public void cancel() {
        cancelled.set(true);
        running.forEach(Cursor::abandon);
    }

    private static final class Results extends BatchStream {
        private final Cursor cursor;

        Results(Schema schema, Cursor cursor) {
            super(schema);
            this.cursor = cursor;
        }

        @Override
        protected @Nullable RecordBatch read() {
            try {
                return cursor.next();
            } finally {
                Reference.reachabilityFence(this);
            }
        }

        @Override
        protected void release() {
            try {
                cursor.finish();
            } finally {
                Reference.reachabilityFence(this);
            }
        }
    }
}
