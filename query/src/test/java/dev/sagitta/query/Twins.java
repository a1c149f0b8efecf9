package dev.sagitta.query;

import dev.sagitta.array.ChunkedArray;
import dev.sagitta.table.Table;
import dev.sagitta.type.DataType;
import dev.sagitta.type.Field;
import dev.sagitta.type.Schema;
import dev.sagitta.type.Types;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.duckdb.DuckDBAppender;
import org.duckdb.DuckDBConnection;

/// Seeded random tables, each in Sagitta and in DuckDB.
final class Twins implements AutoCloseable {
    /// How the keys of a table are spread.
    enum Keys {
        FEW,
        SKEWED,
        ALL_EQUAL,
        ALL_DISTINCT,
        SPARSE
    }

    /// One query in both systems. Its SQL is a whole SELECT.
    record Twin(Query query, String sql) {}

    private final DuckDBConnection duck;
    private final Random random;
    private int tables;

    Twins(Random random) throws SQLException {
        this.duck = (DuckDBConnection) DriverManager.getConnection("jdbc:duckdb:");
        this.random = random;
    }

    /// Has the keys `k`, `s` and `b`, the number `x` whose sums are exact, and `id`, which is distinct.
    Twin table(int rows, Keys keys) throws SQLException {
        String name = "t" + tables++;
        try (Statement statement = duck.createStatement()) {
            statement.execute("create table " + name + "(id bigint, k bigint, s varchar, b boolean, x double)");
        }
        int nullEvery = List.of(Integer.MAX_VALUE, 10).get(random.nextInt(2));
        List<List<Object>> values = new ArrayList<>();
        try (DuckDBAppender appender = duck.createAppender(DuckDBConnection.DEFAULT_SCHEMA, name)) {
            for (long row = 0; row < rows; row++) {
                long key = key(keys, row, rows);
                Long k = random.nextInt(nullEvery) == 0 ? null : key;
                String s = random.nextInt(nullEvery) == 0 ? null : (key % 3 == 0 ? "a rather long key: " : "") + key;
                Boolean b = random.nextInt(nullEvery) == 0 ? null : random.nextBoolean();
                Double x = random.nextInt(nullEvery) == 0 ? null : random.nextInt(-400, 400) / 4.0;
                appender.beginRow()
                        .append(row)
                        .append(k)
                        .append(s)
                        .append(b)
                        .append(x)
                        .endRow();
                values.add(Arrays.asList(row, k, s, b, x));
            }
        }
        DataType integer = keys != Keys.SPARSE && random.nextBoolean() ? Types.int32() : Types.int64();
        DataType text = List.of(
                        Types.string(),
                        Types.largeString(),
                        Types.stringView(),
                        Types.dictionary(Types.int32(), Types.string()))
                .get(random.nextInt(4));
        Schema schema = Schema.of(
                Field.notNull("id", Types.int64()),
                Field.of("k", integer),
                Field.of("s", text),
                Field.of("b", Types.bool()),
                Field.of("x", Types.float64()));
        int cut = random.nextInt(rows + 1);
        Table table = Table.concat(List.of(
                Table.fromRows(schema, values.subList(0, cut)), Table.fromRows(schema, values.subList(cut, rows))));
        return new Twin(Query.of(table), "select * from " + name);
    }

    List<String> rows(String sql) throws SQLException {
        try (Statement statement = duck.createStatement();
                ResultSet result = statement.executeQuery(sql)) {
            List<String> rows = new ArrayList<>();
            for (int columns = result.getMetaData().getColumnCount(); result.next(); ) {
                StringBuilder row = new StringBuilder();
                for (int column = 1; column <= columns; column++) {
                    append(result.getObject(column), row);
                }
                rows.add(row.toString());
            }
            return rows;
        }
    }

    static List<String> rows(Table table) {
        List<List<Object>> columns =
                table.columns().stream().map(ChunkedArray::toList).toList();
        List<String> rows = new ArrayList<>();
        for (int index = 0; index < table.rowCount(); index++) {
            StringBuilder row = new StringBuilder();
            for (List<Object> column : columns) {
                append(column.get(index), row);
            }
            rows.add(row.toString());
        }
        return rows;
    }

    @Override
    public void close() throws SQLException {
        duck.close();
    }

    /// The two systems give numbers of other classes, and either zero.
    private static void append(Object value, StringBuilder row) {
        row.append(value instanceof Number number ? number.doubleValue() + 0.0 : value)
                .append('|');
    }

    private long key(Keys keys, long row, int rows) {
        return switch (keys) {
            case FEW -> random.nextInt(-3, 20);
            case SKEWED -> random.nextBoolean() ? 7 : (long) (rows * Math.pow(random.nextDouble(), 2));
            case ALL_EQUAL -> 7;
            case ALL_DISTINCT -> row * 7919 % rows;
            case SPARSE -> 7 + random.nextInt(Math.max(1, rows / 2)) * 1_000_003L;
        };
    }
}
