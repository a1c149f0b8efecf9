package dev.sagitta.jdbc;

import dev.sagitta.table.BatchStream;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Arrays;
import java.util.List;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/// Reads and writes any database that has a JDBC driver. A value arrives exactly, or the call fails.
///
/// ```java
/// Table orders = Jdbc.query(shop, "SELECT * FROM orders WHERE total > ?", 100).toTable();
/// Jdbc.insert(archive, "orders", orders.stream());
/// ```
public final class Jdbc {
    private Jdbc() {}

    /// The remaining rows of a result set, which stays yours to close.
    public static BatchStream read(ResultSet rows) {
        return read(rows, JdbcOptions.defaults());
    }

    public static BatchStream read(ResultSet rows, JdbcOptions options) {
        try {
            Statement statement = rows.getStatement();
            Dialect dialect = statement == null ? Dialect.STANDARD : Dialect.of(statement.getConnection());
            return ResultStream.of(rows, dialect, options, false);
        } catch (SQLException e) {
            throw new DatabaseException(e);
        }
    }

    /// A query with one parameter for each `?`. Nothing runs until you ask for its rows.
    public static JdbcQuery query(DataSource source, String sql, @Nullable Object... parameters) {
        return new JdbcQuery(source, sql, Arrays.asList(parameters.clone()));
    }

    /// Inserts all the rows or none, into the columns of the same names, and commits.
    ///
    /// @param table one name, exactly as the database stores it
    /// @return the number of rows
    public static long insert(DataSource target, String table, BatchStream rows) {
        return insert(target, List.of(table), rows);
    }

    /// As [#insert(DataSource, String, BatchStream)], for a name in parts, such as a schema and a table.
    public static long insert(DataSource target, List<String> table, BatchStream rows) {
        try (Connection connection = target.getConnection();
                Transaction transaction = Transaction.own(connection)) {
            return insert(connection, transaction, table, rows);
        } catch (SQLException e) {
            throw new DatabaseException(e).at("table " + String.join(".", table));
        }
    }

    /// As [#insert(DataSource, String, BatchStream)]. With auto-commit off, the rows join your transaction instead.
    public static long insert(Connection connection, String table, BatchStream rows) {
        return insert(connection, List.of(table), rows);
    }

    public static long insert(Connection connection, List<String> table, BatchStream rows) {
        try (Transaction transaction = Transaction.joining(connection)) {
            return insert(connection, transaction, table, rows);
        } catch (SQLException e) {
            throw new DatabaseException(e).at("table " + String.join(".", table));
        }
    }

    private static long insert(Connection connection, Transaction transaction, List<String> table, BatchStream rows)
            throws SQLException {
        long count = new Insertion(connection, table, rows.schema()).insert(rows);
        transaction.commit();
        return count;
    }
}
