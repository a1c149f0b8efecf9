package dev.sagitta.jdbc;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.sagitta.core.CancelledException;
import dev.sagitta.table.BatchStream;
import dev.sagitta.table.RecordBatch;
import dev.sagitta.type.Schema;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.ReentrantLock;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/// One run of a query, and all that it opened. One thread reads it, and any may abandon it.
final class Cursor {
    private static final long CANCEL_AGAIN_MILLIS = 200;

    private final AtomicBoolean cancelled;
    private final Set<Cursor> running;
    /// Held by whoever uses the connection.
    private final ReentrantLock inUse = new ReentrantLock();

    private @Nullable Connection connection;
    private @Nullable Transaction transaction;
    private @Nullable BatchStream batches;
    private Dialect dialect = Dialect.STANDARD;
    /// Guarded by this object's monitor, so that no late cancel reaches the connection's next user.
    private @Nullable PreparedStatement statement;

    Cursor(AtomicBoolean cancelled, Set<Cursor> running) {
        this.cancelled = cancelled;
        this.running = running;
    }

    Schema open(DataSource source, String sql, List<@Nullable Object> parameters, JdbcOptions options) {
        running.add(this);
        return attempt(() -> {
            Connection taken = source.getConnection();
            connection = taken;
            dialect = Dialect.of(taken);
            transaction = Transaction.own(taken);
            PreparedStatement prepared = taken.prepareStatement(sql);
            synchronized (this) {
                statement = prepared;
            }
            prepared.setFetchSize(FetchSize.FIRST);
            for (int index = 0; index < parameters.size(); index++) {
                Parameters.set(prepared, index + 1, parameters.get(index), dialect);
            }
            checkNotCancelled();
            batches = ResultStream.of(prepared.executeQuery(), dialect, options, true);
            return batches.schema();
        });
    }

    @Nullable
    RecordBatch next() {
        return this.<@Nullable RecordBatch>attempt(() -> {
            RecordBatch batch = requireNonNull(batches).next();
            if (batch == null) {
                // Under the same lock, so that no cancel rolls back a run that has reported its end.
                end(true);
            }
            return batch;
        });
    }

    /// Commits, as auto-commit would have: a query may write.
    void finish() {
        inUse.lock();
        try {
            end(!cancelled.get());
        } finally {
            inUse.unlock();
        }
    }

    /// Rolls back. A cancel that arrives between two requests is ignored, so it is repeated until the reader lets go.
    void abandon() {
        try {
            for (long wait = 0; !inUse.tryLock() && !waitForReader(wait); wait = CANCEL_AGAIN_MILLIS) {
                interruptDatabase();
            }
        } catch (InterruptedException _) {
            interruptDatabase();
            Thread.currentThread().interrupt();
            return;
        }
        try {
            end(false);
        } finally {
            inUse.unlock();
        }
    }

    private boolean waitForReader(long millis) throws InterruptedException {
        return inUse.tryLock(millis, MILLISECONDS);
    }

    private synchronized void interruptDatabase() {
        try {
            if (statement != null) {
                dialect.cancel(statement);
            }
        } catch (SQLException _) {
            // The reader then stops before its next batch.
        }
    }

    private <T extends @Nullable Object> T attempt(Step<T> step) {
        inUse.lock();
        try {
            checkNotCancelled();
            return step.run();
        } catch (SQLException e) {
            throw failed(new DatabaseException(e));
        } catch (RuntimeException e) {
            throw failed(e);
        } catch (Error e) {
            throw rolledBack(e);
        } finally {
            inUse.unlock();
        }
    }

    private RuntimeException failed(RuntimeException cause) {
        return rolledBack(cancelled.get() ? cancellation() : cause);
    }

    private <E extends Throwable> E rolledBack(E failure) {
        try {
            end(false);
        } catch (RuntimeException also) {
            failure.addSuppressed(also);
        }
        return failure;
    }

    private void checkNotCancelled() {
        if (cancelled.get()) {
            throw cancellation();
        }
    }

    private static CancelledException cancellation() {
        return new CancelledException("the query was cancelled");
    }

    private void end(boolean commit) {
        Statement open;
        synchronized (this) {
            open = statement;
            statement = null;
        }
        try (Connection _ = connection;
                Transaction work = transaction;
                BatchStream _ = batches) {
            if (open != null) {
                open.close();
            }
            if (commit && work != null) {
                work.commit();
            }
        } catch (SQLException e) {
            throw new DatabaseException(e);
        } finally {
            connection = null;
            transaction = null;
            batches = null;
            running.remove(this);
        }
    }

    private interface Step<T extends @Nullable Object> {
        T run() throws SQLException;
    }
}
