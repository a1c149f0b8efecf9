package dev.sagitta.jdbc;

import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Savepoint;
import org.jspecify.annotations.Nullable;

/// Work on a connection that is undone unless it is committed. Closing it restores auto-commit.
final class Transaction implements AutoCloseable {
    private final Connection connection;
    private final boolean autoCommit;
    private final boolean own;
    private final @Nullable Savepoint start;
    private boolean committed;

    private Transaction(Connection connection, boolean own) throws SQLException {
        this.connection = connection;
        this.own = own;
        autoCommit = connection.getAutoCommit();
        start = !own && connection.getMetaData().supportsSavepoints() ? connection.setSavepoint() : null;
        if (autoCommit) {
            connection.setAutoCommit(false);
        }
    }

    static Transaction own(Connection connection) throws SQLException {
        return new Transaction(connection, true);
    }

    /// Part of the caller's transaction, if there is one. Without savepoints, a failure undoes all of that.
    static Transaction joining(Connection connection) throws SQLException {
        return new Transaction(connection, connection.getAutoCommit());
    }

    void commit() throws SQLException {
        if (own) {
            connection.commit();
        }
        committed = true;
    }

    @Override
    public void close() throws SQLException {
        if (!committed && start != null) {
            connection.rollback(start);
        } else if (!committed) {
            connection.rollback();
        }
        // Never after a failed rollback: switching it on commits.
        if (autoCommit) {
            connection.setAutoCommit(true);
        }
    }
}
