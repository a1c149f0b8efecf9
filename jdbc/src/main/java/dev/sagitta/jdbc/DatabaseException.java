package dev.sagitta.jdbc;

import dev.sagitta.core.SagittaException;
import java.sql.BatchUpdateException;
import java.sql.SQLException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/// A failure that a database or its driver reported. The cause is the driver's exception.
public final class DatabaseException extends SagittaException {
    private final @Nullable String sqlState;

    DatabaseException(SQLException cause) {
        super(reason(cause), cause);
        sqlState = cause.getSQLState();
    }

    /// The standard code of five characters, such as `23505` for a duplicate key, if the driver gave one.
    public Optional<String> sqlState() {
        return Optional.ofNullable(sqlState);
    }

    /// A failed batch quotes its whole statement, and has the reason in its next exception.
    private static String reason(SQLException failure) {
        SQLException next = failure.getNextException();
        SQLException reason = failure instanceof BatchUpdateException && next != null ? next : failure;
        return String.valueOf(reason.getMessage()).strip().replaceAll("\\s*\\R\\s*", " ");
    }
}
