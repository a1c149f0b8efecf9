package dev.sagitta.duckdb.internal;

import dev.sagitta.adbc.internal.Engine;
import dev.sagitta.adbc.internal.Foreign;
import dev.sagitta.adbc.internal.Resources;
import dev.sagitta.core.ArgumentException;
import java.lang.foreign.Arena;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/// An instance of DuckDB with its one connection.
public final class Database implements Engine {
    // One of DuckDB's row groups, past which a batch seldom grows anyway.
    private static final long BATCH_ROWS = 122_880;
    // It knows which files are open, so the process has one.
    private static long environment;

    private final Api api = new Api();
    private final Resources handles = new Resources();
    private final Sources sources = new Sources();
    private final long connection;
    private final long factory;

    public Database(String path, Map<String, String> settings) {
        try {
            Arena arena = handles.arena();
            long names = Api.strings(arena, settings.keySet().toArray(String[]::new));
            long values = Api.strings(arena, settings.values().toArray(String[]::new));
            long instance = api.own(
                    handles, "instance", "instance_create_with_options", environment(), names, values, settings.size());
            api.run("instance_attach", instance, 0, Api.strings(arena, path), 0, 1);
            connection = api.own(handles, "connection", "connection_create", instance);
            factory = api.get("connection_get_factory", connection);
            ScanFunction.register(api, connection, factory, sources);
        } catch (RuntimeException | Error e) {
            handles.close();
            throw e;
        }
    }

    /// Runs the statements, and puts the last one's rows in an `ArrowArrayStream`.
    public void query(String sql, @Nullable Object[] parameters, long stream, Resources resources) {
        long values = new Values(api, factory, resources).array(Arrays.asList(parameters));
        long last = runAllButLast(sql, resources);
        long place = Foreign.words(resources.arena(), 0);
        resources.onClose(() -> Api.destroy("arrow_result", Foreign.word(place, 0)));
        sources.blaming(() -> {
            api.run("statement_execute_arrow", connection, last, 0, values, parameters.length, BATCH_ROWS, place);
            api.run("arrow_result_to_arrow_c_stream", place, stream);
            return stream;
        });
    }

    /// Runs the statements, and returns how many rows the last one changed.
    public long update(String sql, @Nullable Object[] parameters, Resources resources) {
        long values = new Values(api, factory, resources).array(Arrays.asList(parameters));
        return execute(runAllButLast(sql, resources), values, parameters.length);
    }

    /// Makes a name stand for a source, which is then this database's to close.
    public void register(String name, Source source, Resources resources) {
        long number = sources.add(source);
        try {
            String view = "create or replace temporary view " + quoted(name);
            update(view + " as from " + ScanFunction.NAME + "(" + number + ")", new Object[0], resources);
        } catch (RuntimeException | Error e) {
            sources.remove(number);
            throw e;
        }
        sources.name(name, number);
    }

    public void unregister(String name, Resources resources) {
        sources.forget(name);
        update("drop view if exists temp." + quoted(name), new Object[0], resources);
    }

    @Override
    public void interrupt() {
        new Api().run("connection_interrupt", connection);
    }

    @Override
    public RuntimeException failure(long stream, String message) {
        return sources.blame(Api.failure(message));
    }

    @Override
    public void release() {
        handles.close();
        sources.close();
    }

    private long runAllButLast(String sql, Resources resources) {
        long parsed = api.own(
                resources, "statement_iterator", "parse_sql", connection, Foreign.string(resources.arena(), sql));
        List<Long> statements = LongStream.generate(
                        () -> api.own(resources, "sql_statement", "statement_iterator_next", parsed))
                .takeWhile(statement -> statement != 0)
                .boxed()
                .toList();
        if (statements.isEmpty()) {
            throw new ArgumentException("the SQL has no statement");
        }
        statements.subList(0, statements.size() - 1).forEach(statement -> execute(statement, 0, 0));
        return statements.getLast();
    }

    private long execute(long statement, long values, int count) {
        try (Resources running = new Resources()) {
            return sources.blaming(() -> api.get(
                    "result_drain",
                    api.own(running, "result", "statement_execute", connection, statement, 0, values, count)));
        }
    }

    private static String quoted(String name) {
        if (name.isEmpty()) {
            throw new ArgumentException("the name of a table cannot be empty");
        }
        return '"' + name.replace("\"", "\"\"") + '"';
    }

    private static synchronized long environment() {
        if (environment == 0) {
            environment = new Api().get("environment_create");
        }
        return environment;
    }
}
