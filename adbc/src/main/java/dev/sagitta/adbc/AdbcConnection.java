package dev.sagitta.adbc;

import dev.sagitta.adbc.internal.DriverTable.Entry;
import dev.sagitta.adbc.internal.Foreign;
import dev.sagitta.adbc.internal.Link;
import dev.sagitta.adbc.internal.Resources;
import dev.sagitta.adbc.internal.Session;
import dev.sagitta.array.Array;
import dev.sagitta.array.Scalar;
import dev.sagitta.cdata.CSchema;
import dev.sagitta.cdata.CStream;
import dev.sagitta.table.BatchStream;
import dev.sagitta.table.RecordBatch;
import dev.sagitta.table.Table;
import dev.sagitta.type.Field;
import dev.sagitta.type.Schema;
import dev.sagitta.type.Types;
import java.lang.foreign.Arena;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/// A connection through an [AdbcDriver]. It must be closed.
///
/// Any thread may use it, and calls take turns. A result can be read until the next statement, a [#cancel] or [#close];
/// the batches that were read stay valid. The database's failures are [DatabaseException]s.
public final class AdbcConnection implements AutoCloseable {
    private static final long DOWN_TO_COLUMNS = 0;

    private final Link link;
    private final Session session;
    private final UnaryOperator<BatchStream> conversion;

    AdbcConnection(Link link, UnaryOperator<BatchStream> conversion) {
        this.conversion = conversion;
        this.link = link;
        this.session = new Session(link);
    }

    /// Each parameter has the type that [Scalar#of(Object)] gives it, or is a [Scalar]. Its mark, such as `?` or `$1`,
    /// is the database's.
    public BatchStream query(String sql, @Nullable Object... parameters) {
        return session.query((resources, stream) -> {
            prepare(sql, parameters, resources);
            link.execute(stream, resources);
        });
    }

    /// Returns the number of rows that changed, or -1 if the driver does not know.
    public long update(String sql, @Nullable Object... parameters) {
        return session.call(resources -> {
            prepare(sql, parameters, resources);
            return link.execute(0, resources);
        });
    }

    /// Runs the statement once for each row of parameters.
    public long updateEach(String sql, BatchStream parameters) {
        return send(parameters, resources -> {
            link.setSql(sql, resources);
            link.prepare();
        });
    }

    /// See [#ingest(String, BatchStream, IngestMode)].
    public long ingest(String name, Table table, IngestMode mode) {
        try (BatchStream rows = table.stream()) {
            return ingest(name, rows, mode);
        }
    }

    /// Loads rows into a table in bulk. The name goes to the driver as a value, not as SQL.
    public long ingest(String name, BatchStream rows, IngestMode mode) {
        return send(rows, resources -> {
            String word = "adbc.ingest.mode." + mode.name().toLowerCase(Locale.ROOT);
            link.setStatementOption("adbc.ingest.target_table", name, resources);
            link.setStatementOption("adbc.ingest.mode", word, resources);
        });
    }

    /// Every catalogue, with its schemas, tables and columns nested in it, as ADBC lays them out.
    public BatchStream catalog() {
        return catalog(null, null, null);
    }

    /// Each filter is a LIKE pattern, or null for all.
    public BatchStream catalog(@Nullable String catalogs, @Nullable String schemas, @Nullable String tables) {
        return session.query((resources, stream) -> {
            Arena arena = resources.arena();
            link.call(
                    Entry.CONNECTION_GET_OBJECTS,
                    DOWN_TO_COLUMNS,
                    Foreign.string(arena, catalogs),
                    Foreign.string(arena, schemas),
                    Foreign.string(arena, tables),
                    0,
                    0,
                    stream);
        });
    }

    public Schema schemaOf(String table) {
        return schemaOf(null, null, table);
    }

    /// Null stands for the current catalogue or schema.
    public Schema schemaOf(@Nullable String catalog, @Nullable String schema, String table) {
        return session.call(resources -> {
            Arena arena = resources.arena();
            CSchema out = resources.own(CSchema.allocate());
            link.call(
                    Entry.CONNECTION_GET_TABLE_SCHEMA,
                    Foreign.string(arena, catalog),
                    Foreign.string(arena, schema),
                    Foreign.string(arena, table),
                    out.address());
            return out.takeSchema();
        });
    }

    /// The kinds of table that the database has, such as views.
    public BatchStream tableTypes() {
        return session.query((_, stream) -> link.call(Entry.CONNECTION_GET_TABLE_TYPES, stream));
    }

    /// The names and versions of the database and the driver, by ADBC's codes.
    public BatchStream info() {
        return session.query((_, stream) -> link.call(Entry.CONNECTION_GET_INFO, 0, 0, stream));
    }

    public void setOption(String key, String value) {
        session.run(resources -> link.setOption(key, value, resources));
    }

    /// It is on at first. While it is off, changes last only after a [#commit].
    public void setAutoCommit(boolean on) {
        setOption("adbc.connection.autocommit", Boolean.toString(on));
    }

    public void commit() {
        session.run(_ -> link.call(Entry.CONNECTION_COMMIT));
    }

    public void rollback() {
        session.run(_ -> link.call(Entry.CONNECTION_ROLLBACK));
    }

    /// Stops the statement that is running, from any thread, and waits until it has. That call, or the next read of
    /// its result, throws a [dev.sagitta.core.CancelledException]. A driver that cannot cancel finishes its call
    /// first.
    public void cancel() {
        session.cancel();
    }

    /// Cancels first, so it is safe from any thread.
    @Override
    public void close() {
        session.close();
    }

    private void prepare(String sql, @Nullable Object[] parameters, Resources resources) {
        if (parameters.length == 0) {
            link.newStatement(resources);
            link.setSql(sql, resources);
            return;
        }
        CStream row = row(parameters, resources);
        link.newStatement(resources);
        link.setSql(sql, resources);
        link.prepare();
        link.bind(row);
    }

    private CStream row(@Nullable Object[] parameters, Resources resources) {
        List<Field> fields = new ArrayList<>();
        List<Array> columns = new ArrayList<>();
        for (Object value : parameters) {
            Array column = switch (value) {
                case null -> Array.nulls(Types.nulls(), 1);
                case Scalar scalar -> scalar.toArray();
                default -> Scalar.of(value).toArray();
            };
            resources.onClose(column::close);
            fields.add(Field.of(Integer.toString(columns.size()), column.type()));
            columns.add(column);
        }
        try (Table table = Table.of(Schema.of(fields), columns);
                BatchStream given = table.stream();
                BatchStream converted = conversion.apply(given);
                Table row = converted.toTable()) {
            return resources.own(CStream.of(row));
        }
    }

    private long send(BatchStream rows, Consumer<Resources> setUp) {
        return session.call(resources -> {
            Watched watched = new Watched(conversion.apply(rows));
            CStream struct = resources.own(CStream.of(watched));
            link.newStatement(resources);
            setUp.accept(resources);
            try {
                link.bind(struct);
                long changed = link.execute(0, resources);
                watched.rethrow();
                return changed;
            } catch (DatabaseException e) {
                watched.rethrow();
                throw e;
            }
        });
    }

    /// Remembers a failure of the rows, as a driver may lose its message or take it for their end.
    private static final class Watched extends BatchStream {
        private final BatchStream rows;
        private volatile @Nullable RuntimeException thrown;

        Watched(BatchStream rows) {
            super(rows.schema());
            this.rows = rows;
        }

        @Override
        protected @Nullable RecordBatch read() {
            try {
                return rows.next();
            } catch (RuntimeException e) {
                thrown = e;
                throw e;
            }
        }

        void rethrow() {
            RuntimeException failure = thrown;
            if (failure != null) {
                throw failure;
            }
        }
    }
}
