package dev.sagitta.adbc.internal;

import dev.sagitta.adbc.internal.DriverTable.Entry;
import dev.sagitta.cdata.CStream;
import java.util.Map;
import java.util.stream.LongStream;

/// A driver's database, one connection to it, and the statement that is running there.
public final class Link implements Engine {
    private final DriverTable driver;
    private final Resources handles = new Resources();
    private final long connection;
    private long statement;

    public Link(DriverTable driver, Map<String, String> databaseOptions, Map<String, String> connectionOptions) {
        this.driver = driver;
        try {
            long database = create(Entry.DATABASE_NEW, Entry.DATABASE_RELEASE);
            databaseOptions.forEach((key, value) -> set(Entry.DATABASE_SET_OPTION, database, key, value, handles));
            driver.call(Entry.DATABASE_INIT, database);
            connection = create(Entry.CONNECTION_NEW, Entry.CONNECTION_RELEASE);
            connectionOptions.forEach((key, value) -> setOption(key, value, handles));
            driver.call(Entry.CONNECTION_INIT, connection, database);
        } catch (RuntimeException | Error e) {
            handles.close();
            throw e;
        }
    }

    /// Calls a function whose first argument is the connection.
    public void call(Entry entry, long... arguments) {
        driver.call(
                entry,
                LongStream.concat(LongStream.of(connection), LongStream.of(arguments))
                        .toArray());
    }

    public void setOption(String key, String value, Resources resources) {
        set(Entry.CONNECTION_SET_OPTION, connection, key, value, resources);
    }

    /// Makes the statement that later calls work on, until its resources are closed.
    public synchronized void newStatement(Resources resources) {
        long handle = driver.handle(resources);
        call(Entry.STATEMENT_NEW, handle);
        statement = handle;
        resources.onClose(this::releaseStatement);
    }

    public void setStatementOption(String key, String value, Resources resources) {
        set(Entry.STATEMENT_SET_OPTION, statement, key, value, resources);
    }

    public void setSql(String sql, Resources resources) {
        driver.call(Entry.STATEMENT_SET_SQL_QUERY, statement, Foreign.string(resources.arena(), sql));
    }

    public void prepare() {
        driver.call(Entry.STATEMENT_PREPARE, statement);
    }

    public void bind(CStream rows) {
        driver.call(Entry.STATEMENT_BIND_STREAM, statement, rows.address());
    }

    /// Returns the number of rows that changed, or -1.
    ///
    /// @param stream where the result goes, or 0 if none is wanted
    public long execute(long stream, Resources resources) {
        long changed = Foreign.words(resources.arena(), -1);
        driver.call(Entry.STATEMENT_EXECUTE_QUERY, statement, stream, changed);
        return Foreign.word(changed, 0);
    }

    @Override
    public synchronized void interrupt() {
        if (statement == 0 || !driver.attempt(Entry.STATEMENT_CANCEL, statement)) {
            driver.attempt(Entry.CONNECTION_CANCEL, connection);
        }
    }

    @Override
    public RuntimeException failure(long stream, String message) {
        return driver.failure(stream, message);
    }

    @Override
    public void release() {
        handles.close();
    }

    private synchronized void releaseStatement() {
        driver.attempt(Entry.STATEMENT_RELEASE, statement);
        statement = 0;
    }

    private long create(Entry create, Entry release) {
        long handle = driver.handle(handles);
        driver.call(create, handle);
        handles.onClose(() -> driver.attempt(release, handle));
        return handle;
    }

    private void set(Entry entry, long handle, String key, String value, Resources resources) {
        driver.call(entry, handle, Foreign.string(resources.arena(), key), Foreign.string(resources.arena(), value));
    }
}
