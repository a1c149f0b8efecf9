package dev.sagitta.jdbc;

import dev.sagitta.array.Array;
import dev.sagitta.array.TemporalArray;
import dev.sagitta.core.ArgumentException;
import dev.sagitta.core.CancelledException;
import dev.sagitta.core.SagittaException;
import dev.sagitta.core.TypeException;
import dev.sagitta.table.BatchStream;
import dev.sagitta.table.RecordBatch;
import dev.sagitta.type.CanonicalExtension;
import dev.sagitta.type.DataType;
import dev.sagitta.type.DictionaryType;
import dev.sagitta.type.ExtensionType;
import dev.sagitta.type.Field;
import dev.sagitta.type.MapType;
import dev.sagitta.type.Schema;
import dev.sagitta.type.StructType;
import dev.sagitta.type.Types;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;

/// Sends batches to one table, many rows to a statement and many statements to a request.
final class Insertion {
    private static final int ROWS_PER_STATEMENT = 128;
    private static final int PARAMETERS_PER_STATEMENT = 4096;
    private static final long BYTES_PER_REQUEST = 1 << 20;

    private final Connection connection;
    private final Dialect dialect;
    private final Schema schema;
    private final String head;
    private final List<SqlType> columns;

    Insertion(Connection connection, List<String> table, Schema schema) throws SQLException {
        if (table.isEmpty() || schema.size() == 0) {
            throw new ArgumentException("an insert needs a table and at least one column");
        }
        schema.fields().forEach(field -> requireBindable(field.type(), field));
        this.connection = connection;
        this.schema = schema;
        dialect = Dialect.of(connection);
        String quote = connection.getMetaData().getIdentifierQuoteString();
        String target = quoted(table, quote, ".");
        String names = quoted(schema.names(), quote, ", ");
        head = "INSERT INTO " + target + " (" + names + ") VALUES ";
        try (PreparedStatement probe =
                        connection.prepareStatement("SELECT " + names + " FROM " + target + " WHERE 1 = 0");
                ResultSet none = probe.executeQuery()) {
            columns = SqlTypes.ofColumns(none.getMetaData(), dialect);
        }
    }

    long insert(BatchStream batches) throws SQLException {
        long done = 0;
        for (RecordBatch batch : batches) {
            ColumnWriter[] writers = new ColumnWriter[columns.size()];
            Arrays.setAll(writers, index -> ColumnWriter.of(batch.column(index), columns.get(index), dialect));
            // Not every database takes several rows in one statement.
            int group = dialect == Dialect.STANDARD
                    ? 1
                    : Math.clamp(PARAMETERS_PER_STATEMENT / writers.length, 1, ROWS_PER_STATEMENT);
            long bytes =
                    batch.columns().stream().mapToLong(Insertion::bytesPerRow).sum();
            group = Math.clamp(BYTES_PER_REQUEST / Math.max(1, bytes), 1, group);
            long rows = batch.rowCount();
            long grouped = rows - rows % group;
            send(writers, 0, grouped, group, done);
            send(writers, grouped, rows, (int) (rows - grouped), done);
            done += rows;
        }
        return done;
    }

    private void send(ColumnWriter[] writers, long from, long to, int group, long rowsBefore) throws SQLException {
        if (from == to) {
            return;
        }
        String row = columns.stream().map(this::placeholder).collect(Collectors.joining(", ", "(", ")"));
        try (PreparedStatement statement =
                connection.prepareStatement(head + String.join(", ", Collections.nCopies(group, row)))) {
            long bytes = 0;
            for (long first = from; first < to; first += group) {
                if (Thread.currentThread().isInterrupted()) {
                    throw new CancelledException("the thread was interrupted");
                }
                bytes += bind(statement, writers, first, group, rowsBefore);
                statement.addBatch();
                if (bytes >= BYTES_PER_REQUEST || first + group == to) {
                    statement.executeBatch();
                    bytes = 0;
                }
            }
        }
    }

    /// DuckDB would read the text of a list of JSON as one document, and its elements as JSON strings.
    private String placeholder(SqlType column) {
        SqlType leaf = column;
        int depth = 0;
        for (; leaf.element() != null; depth++) {
            leaf = leaf.element();
        }
        return dialect == Dialect.DUCKDB && leaf.arrow().equals(Types.json()) ? "?::VARCHAR" + "[]".repeat(depth) : "?";
    }

    private long bind(PreparedStatement statement, ColumnWriter[] writers, long first, int rows, long rowsBefore)
            throws SQLException {
        long bytes = 0;
        int parameter = 1;
        for (long row = first; row < first + rows; row++) {
            for (int column = 0; column < writers.length; column++) {
                try {
                    bytes += writers[column].bind(statement, parameter++, row);
                } catch (SagittaException e) {
                    throw e.at(ResultStream.place(schema.field(column)) + ", row " + (rowsBefore + row));
                }
            }
        }
        return bytes;
    }

    /// Judged by a few rows, so that large values do not add up to a statement past the database's limit.
    private static long bytesPerRow(Array values) {
        long step = Math.max(1, values.length() / 8);
        long most = 0;
        for (long row = 0; row < values.length() && !(values instanceof TemporalArray); row += step) {
            most = Math.max(most, Sizes.of(values.getObject(row)));
        }
        return most;
    }

    private static void requireBindable(DataType type, Field column) {
        if (type instanceof ExtensionType extension
                && extension.findCanonical().orElse(null) instanceof CanonicalExtension.TimestampWithOffset) {
            return;
        }
        boolean tensor =
                type instanceof ExtensionType extension && extension.name().endsWith("_shape_tensor");
        if (tensor || type.storage() instanceof StructType || type.storage() instanceof MapType) {
            throw new TypeException("JDBC cannot bind a " + type + "; insert its parts as columns")
                    .at(ResultStream.place(column));
        }
        if (type.storage() instanceof DictionaryType dictionary) {
            requireBindable(dictionary.values(), column);
        }
        type.children().forEach(child -> requireBindable(child.type(), column));
    }

    private static String quoted(List<String> names, String quote, String separator) {
        if (quote.isBlank()) {
            throw new ArgumentException("this database cannot quote names");
        }
        if (names.stream().anyMatch(name -> name.isEmpty() || name.indexOf('\0') >= 0)) {
            throw new ArgumentException("a name in SQL cannot be empty or hold a NUL: " + names);
        }
        return names.stream()
                .map(name -> quote + name.replace(quote, quote + quote) + quote)
                .collect(Collectors.joining(separator));
    }
}
