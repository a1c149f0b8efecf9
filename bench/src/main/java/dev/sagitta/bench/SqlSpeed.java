package dev.sagitta.bench;

import dev.sagitta.Sagitta;
import dev.sagitta.duckdb.DuckDb;
import dev.sagitta.table.BatchStream;
import dev.sagitta.table.RecordBatch;
import dev.sagitta.table.Table;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDateTime;
import java.util.List;
import java.util.function.LongSupplier;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/// Times DuckDB on Sagitta's data beside its own, and fetching beside its `ResultSet`: `SqlSpeed DIR [PART...]`.
public final class SqlSpeed {
    private static final List<String> AGGREGATES = List.of(
            "select category, sum(price), avg(noise), count(*) from %s group by all",
            "select category, sum(price * small) from %s where small < 50 and noise > -1 group by all",
            "select sum(price), avg(noise), max(key) from %s");
    private static final List<String> FETCHES =
            List.of("select id, key, price, noise from own", "select id, price, ts, category from own");

    private SqlSpeed() {}

    public static void main(String[] arguments) throws SQLException {
        Path data = Path.of(arguments[0]);
        List<String> parts = arguments.length > 1 ? List.of(arguments) : List.of("table", "files", "fetch");
        try (DuckDb db = DuckDb.open()) {
            String load = "create table own as select id, key, small, price, noise, ts, category from "
                    + literal(data.resolve("facts.parquet"));
            if (parts.contains("table") || parts.contains("fetch")) {
                db.update(load);
            }
            if (parts.contains("table")) {
                try (Table facts = Sagitta.read(data.resolve("facts.arrow"))) {
                    db.register("ours", facts);
                }
                AGGREGATES.forEach(sql -> compare(db, sql, "own", 15));
            }
            if (parts.contains("files")) {
                for (String file : List.of("facts.parquet", "facts.csv")) {
                    db.register("ours", data.resolve(file));
                    compare(db, AGGREGATES.getFirst(), literal(data.resolve(file)), file.endsWith("csv") ? 3 : 9);
                }
            }
            if (parts.contains("fetch")) {
                fetch(db, load);
            }
        }
    }

    private static void compare(DuckDb db, String sql, String theirs, int rounds) {
        race(
                sql.formatted(theirs),
                rounds,
                () -> drain(db, sql.formatted("ours")),
                () -> drain(db, sql.formatted(theirs)));
    }

    private static void fetch(DuckDb db, String load) throws SQLException {
        try (Connection jdbc = DriverManager.getConnection("jdbc:duckdb:");
                Statement statement = jdbc.createStatement()) {
            statement.execute(load);
            for (String sql : FETCHES) {
                race("fetch: " + sql, 3, () -> drain(db, sql), () -> drain(statement, sql));
            }
        }
    }

    private static long drain(DuckDb db, String sql) {
        long rows = 0;
        try (BatchStream result = db.query(sql)) {
            for (RecordBatch batch : result) {
                rows += batch.rowCount();
            }
        }
        return rows;
    }

    /// Takes each value with the getter for its type.
    private static long drain(Statement statement, String sql) {
        try (ResultSet result = statement.executeQuery(sql)) {
            int[] types = new int[result.getMetaData().getColumnCount()];
            for (int column = 0; column < types.length; column++) {
                types[column] = result.getMetaData().getColumnType(column + 1);
            }
            long rows = 0;
            while (result.next()) {
                boolean present = true;
                for (int column = 1; column <= types.length; column++) {
                    present &= switch (types[column - 1]) {
                        case java.sql.Types.BIGINT -> result.getLong(column) != Long.MIN_VALUE;
                        case java.sql.Types.DOUBLE -> result.getDouble(column) != Double.MIN_VALUE;
                        case java.sql.Types.TIMESTAMP -> result.getObject(column, LocalDateTime.class) != null;
                        default -> result.getString(column) != null;
                    };
                }
                rows += present ? 1 : 0;
            }
            return rows;
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    /// The two take turns, after a round to warm up, and each gets its median.
    private static void race(String name, int rounds, LongSupplier ours, LongSupplier theirs) {
        double[][] millis = new double[2][rounds + 1];
        for (int round = 0; round <= rounds; round++) {
            long start = System.nanoTime();
            long rows = ours.getAsLong();
            long middle = System.nanoTime();
            if (theirs.getAsLong() != rows) {
                throw new IllegalStateException("the numbers of rows differ: " + name);
            }
            millis[0][round] = (middle - start) / 1e6;
            millis[1][round] = (System.nanoTime() - middle) / 1e6;
        }
        double[] medians = Stream.of(millis)
                .mapToDouble(times -> DoubleStream.of(times).skip(1).sorted().toArray()[rounds / 2])
                .toArray();
        System.out.printf(
                "Sagitta %7.1f ms  DuckDB alone %7.1f ms  ratio %5.2f  %s%n",
                medians[0], medians[1], medians[0] / medians[1], name);
    }

    private static String literal(Path file) {
        return "'" + file.toString().replace("'", "''") + "'";
    }
}
