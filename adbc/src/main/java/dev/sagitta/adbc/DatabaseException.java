package dev.sagitta.adbc;

import dev.sagitta.core.SagittaException;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/// A failure that a database or its driver reports, in its own words.
public final class DatabaseException extends SagittaException {
    private final Status status;
    private final @Nullable String sqlState;
    private final int vendorCode;

    /// ADBC's kinds of failure, in the order of their codes.
    public enum Status {
        UNKNOWN,
        NOT_IMPLEMENTED,
        NOT_FOUND,
        ALREADY_EXISTS,
        INVALID_ARGUMENT,
        INVALID_STATE,
        INVALID_DATA,
        INTEGRITY,
        INTERNAL,
        IO,
        CANCELLED,
        TIMEOUT,
        UNAUTHENTICATED,
        UNAUTHORIZED
    }

    public DatabaseException(String message, Status status, @Nullable String sqlState, int vendorCode) {
        super(oneLine(message) + (sqlState == null ? "" : " (SQLSTATE " + sqlState + ")"));
        this.status = status;
        this.sqlState = sqlState;
        this.vendorCode = vendorCode;
    }

    public Status status() {
        return status;
    }

    /// The five characters of the SQL standard, such as `23505`, if the driver gave them.
    public Optional<String> sqlState() {
        return Optional.ofNullable(sqlState);
    }

    /// The database's own number for the failure, or 0.
    public int vendorCode() {
        return vendorCode;
    }

    /// Without the marks that point at a place in the line above.
    private static String oneLine(String message) {
        return message.lines()
                .map(String::strip)
                .filter(line -> !line.matches("\\^*"))
                .collect(Collectors.joining(" "));
    }
}
