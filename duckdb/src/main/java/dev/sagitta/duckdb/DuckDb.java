package dev.sagitta.duckdb;

import dev.sagitta.adbc.AdbcConnection;
import dev.sagitta.adbc.AdbcDriver;
import dev.sagitta.adbc.internal.Session;
import dev.sagitta.core.ExecutionContext;
import dev.sagitta.duckdb.internal.Api;
import dev.sagitta.duckdb.internal.Conversions;
import dev.sagitta.duckdb.internal.Database;
import dev.sagitta.duckdb.internal.Source;
import dev.sagitta.query.Query;
import dev.sagitta.table.BatchStream;
import dev.sagitta.table.Table;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// DuckDB in this process, which runs SQL on tables, streams and files in place. It must be closed.
///
/// ```java
/// try (DuckDb db = DuckDb.open()) {
///     db.register("trips", trips);
///     Table fares = db.query("select city, avg(fare) from trips where km > ? group by city", 5).toTable();
/// }
/// ```
///
/// Any thread may use it, and calls take turns. A result can be read until the next statement, a [#cancel] or [#close];
/// the batches that were read stay valid. DuckDB's failures are [dev.sagitta.adbc.DatabaseException]s.
public final class DuckDb implements AutoCloseable {
    private final Database database;
    private final Session session;

    private DuckDb(String path, Map<String, String> settings) {
        this.database = new Database(path, withDefaults(settings));
        this.session = new Session(database);
    }

    /// An empty database in memory.
    public static DuckDb open() {
        return open(Map.of());
    }

    /// With DuckDB's own settings, such as `memory_limit`.
    public static DuckDb open(Map<String, String> settings) {
        return new DuckDb(":memory:", settings);
    }

    /// The database in a file, which is made if there is none.
    public static DuckDb open(Path file) {
        return open(file, Map.of());
    }

    public static DuckDb open(Path file, Map<String, String> settings) {
        return new DuckDb(file.toAbsolutePath().toString(), settings);
    }

    /// A database of its own through DuckDB's ADBC driver, for code that also serves other databases. The setting
    /// `path` names its file.
    public static AdbcConnection connectAdbc(Map<String, String> settings) {
        return AdbcDriver.load(Api.library(), "duckdb_adbc_init")
                .converting(Conversions::stream)
                .connect(withDefaults(settings));
    }

    /// Gives a table a name in SQL, in place of whatever was registered under it. The table stays yours, and may be
    /// closed at once. It can be scanned any number of times.
    public DuckDb register(String name, Table table) {
        session.run(resources -> database.register(name, Source.of(name, table), resources));
        return this;
    }

    /// The query runs again for each scan, for only the columns and rows that the SQL needs.
    public DuckDb register(String name, Query query) {
        session.run(resources -> database.register(name, Source.of(name, query), resources));
        return this;
    }

    /// A file, folder or glob in any format that Sagitta reads. See [#register(String, Query)].
    public DuckDb register(String name, Path path) {
        return register(name, Query.of(path));
    }

    /// A stream can be scanned once, and a second scan fails. It must stay open until then.
    public DuckDb register(String name, BatchStream stream) {
        return register(name, Query.of(stream));
    }

    /// Lets go of what was registered under a name.
    public void unregister(String name) {
        session.run(resources -> database.unregister(name, resources));
    }

    /// Runs one statement or several, and gives the rows of the last as they are made. The parameters are for the `?`
    /// or `$1` in that one.
    public BatchStream query(String sql, @Nullable Object... parameters) {
        return session.query((resources, stream) -> database.query(sql, parameters, stream, resources));
    }

    /// As [#query], but returns how many rows the last statement changed.
    public long update(String sql, @Nullable Object... parameters) {
        return session.call(resources -> database.update(sql, parameters, resources));
    }

    /// Stops the statement that is running, from any thread, and waits until it has. That call, or the next read of
    /// its result, throws a [dev.sagitta.core.CancelledException].
    public void cancel() {
        session.cancel();
    }

    /// Cancels first, so it is safe from any thread.
    @Override
    public void close() {
        session.close();
    }

    private static Map<String, String> withDefaults(Map<String, String> settings) {
        Map<String, String> all = new LinkedHashMap<>();
        all.put("autoinstall_known_extensions", "false");
        all.put("threads", Integer.toString(ExecutionContext.current().threads()));
        all.putAll(settings);
        return all;
    }
}
