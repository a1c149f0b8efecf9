package dev.sagitta.jdbc;

import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;

/// The databases whose drivers say less through JDBC's type codes than through their own type names.
enum Dialect {
    POSTGRESQL,
    DUCKDB,
    H2,
    STANDARD;

    static Dialect of(Connection connection) throws SQLException {
        return switch (connection.getMetaData().getDatabaseProductName()) {
            case "PostgreSQL" -> POSTGRESQL;
            case "DuckDB" -> DUCKDB;
            case "H2" -> H2;
            default -> STANDARD;
        };
    }

    /// Whether zoned timestamps are bare instants, intervals mix months with time, and dates may be infinite.
    boolean isLikePostgres() {
        return this == POSTGRESQL || this == DUCKDB;
    }

    void cancel(Statement statement) throws SQLException {
        statement.cancel();
        if (this == POSTGRESQL) {
            // Its statement ignores a cancel while a cursor fetches; only the driver's own interface reaches that.
            try {
                Class<?> driver = Class.forName("org.postgresql.PGConnection");
                driver.getMethod("cancelQuery").invoke(statement.getConnection().unwrap(driver));
            } catch (ReflectiveOperationException e) {
                throw new SQLException(e);
            }
        }
    }
}
