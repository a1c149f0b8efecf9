package dev.sagitta.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sagitta.array.Array;
import dev.sagitta.array.Interval;
import dev.sagitta.core.SagittaException;
import dev.sagitta.table.BatchStream;
import dev.sagitta.table.Table;
import dev.sagitta.type.DataType;
import dev.sagitta.type.Types;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;

/// `interop/postgres.py` starts a server for these. The driver moves from text to binary once a statement has been used
/// a few times, so both are tested.
@EnabledIfEnvironmentVariable(named = "SAGITTA_POSTGRES_URL", matches = ".+")
class PostgresTest {
    @Nested
    class AsText extends Contract {
        AsText() {
            super("&prepareThreshold=0");
        }
    }

    @Nested
    class AsBinary extends Contract {
        AsBinary() {
            super("&prepareThreshold=-1");
        }
    }

    abstract static class Contract extends PostgresLikeContract {
        private final String settings;

        Contract(String settings) {
            this.settings = settings;
        }

        @Override
        Connection connect() throws SQLException {
            Connection opened = DriverManager.getConnection(System.getenv("SAGITTA_POSTGRES_URL") + settings);
            try (Statement statement = opened.createStatement()) {
                statement.execute("DROP SCHEMA IF EXISTS \"a.b\" CASCADE");
            }
            return opened;
        }

        /// The driver caches statements by their text, and a cached one cannot follow a table to another type.
        @Override
        void create(String type) {
            super.create(type);
            execute("DEALLOCATE ALL");
        }

        @Test
        void aBareNumericIsExactText() {
            for (String text : List.of("1.50", "0." + "0".repeat(99) + "1", "9".repeat(200), "NaN", "-Infinity")) {
                crosses("numeric", "'" + text + "'", Types.string(), text);
            }
            crosses("numeric[]", "'{1.50,NaN}'", Types.list(Types.string()), List.of("1.50", "NaN"));
            JdbcOptions cents = JdbcOptions.defaults().withType("sum", Types.decimal(18, 2));
            assertThat(Jdbc.query(pool.source, "SELECT sum(1.5)")
                            .toTable(cents)
                            .column(0)
                            .toList())
                    .isEqualTo(List.of(new BigDecimal("1.50")));
        }

        @Test
        void itsOwnTypesCross() {
            crosses("numeric(5,-2)", "1200", Types.decimal(5, -2), 1200);
            crosses("numeric(2,5)", "0.00012", Types.decimal(2, 5), new BigDecimal("0.00012"));
            crosses("numeric(100,1)", "1.5", Types.string(), "1.5");
            crosses("interval day to second", "'1.5 s'", INTERVAL, new Interval(0, 0, 1_500_000_000));
            crosses("oid", "4294967293", Types.uint32(), 4294967293L);
            crosses("jsonb", "'{\"a\":1.10}'", Types.json(), "{\"a\": 1.10}");
            crosses("jsonb[]", "ARRAY['{\"a\":1}'::jsonb]", Types.list(Types.json()), List.of("{\"a\": 1}"));
            crosses("money", "1234567.89", Types.string(), "$1,234,567.89");
            crosses("bit(3)", "B'101'", Types.string(), "101");
            crosses("inet", "'192.0.2.1'", Types.string(), "192.0.2.1");
            crosses("bool[]", "'{t,NULL}'", Types.list(Types.bool()), Arrays.asList(true, null));
            crosses("float8[]", "'{0.1,NaN}'", Types.list(Types.float64()), List.of(0.1, Double.NaN));
            execute("DROP TYPE IF EXISTS mood CASCADE");
            execute("CREATE TYPE mood AS ENUM ('calm')");
            crosses("mood[]", "'{calm}'", Types.list(Types.string()), List.of("calm"));
        }

        @Test
        void anotherIntervalStyleChangesNothing() {
            create("interval");
            execute("SET IntervalStyle = sql_standard");
            Array mixed = Array.ofValues(INTERVAL, new Interval(-1, 1, 1000));
            insert(mixed);
            assertThatThrownBy(() -> query("SELECT v FROM t")).hasMessageContaining("IntervalStyle");
            execute("RESET IntervalStyle");
            assertThat(query("SELECT v FROM t")).isEqualTo(Table.of("v", mixed));
        }

        @Test
        void whatArrowCannotHoldIsAnErrorOrText() {
            for (String value :
                    List.of("'NaN'::numeric(9,2)", "time '24:00'", "interval '3000000 hours'", "'{{a},{b}}'::text[]")) {
                assertThatThrownBy(() -> query("SELECT " + value + " AS v"))
                        .as(value)
                        .isInstanceOf(SagittaException.class)
                        .hasMessageContaining("column \"v\", row 0");
                JdbcQuery both = Jdbc.query(pool.source, "SELECT v, v::text t FROM (SELECT " + value + " AS v) x");
                Table texts = both.toTable(JdbcOptions.defaults().withType("v", Types.string()));
                assertThat(texts.column("v").toList().toString().replace("\"", ""))
                        .isEqualTo(texts.column("t").toList().toString());
            }
        }

        @Test
        void anArrayOfTwoDimensionsIsReadWhenAskedFor() {
            DataType grid = Types.list(Types.list(Types.int32()));
            Array values = Array.ofValues(grid, List.of(List.of(1, 2), Arrays.asList(3, null)));
            create("int[][]");
            insert(values);
            assertThat(Jdbc.query(pool.source, "SELECT v FROM t")
                            .toTable(JdbcOptions.defaults().withType("v", grid)))
                    .isEqualTo(Table.of("v", values));
        }

        @Test
        void rowsArriveBeforeTheQueryEnds() {
            String sql = "SELECT 1 / (100000 - generate_series(1, 100000))";
            try (BatchStream batches = Jdbc.query(pool.source, sql).stream()) {
                assertThat(batches.next().rowCount()).isEqualTo(32_768);
                assertThatThrownBy(batches::toTable)
                        .isInstanceOfSatisfying(
                                DatabaseException.class,
                                e -> assertThat(e.sqlState()).contains("22012"));
            }
        }

        @Test
        void wideRowsAreFetchedAFewAtATime() {
            String sql = "SELECT repeat('x', 500000), 1 / (60 - n) FROM generate_series(1, 60) n";
            try (BatchStream batches = Jdbc.query(pool.source, sql).stream()) {
                assertThat(batches.next().rowCount()).isEqualTo(34);
            }
        }

        @Test
        void aFetchIsCancelled() {
            cancels("SELECT pg_sleep(CASE WHEN n < 100 THEN 0 ELSE 600 END) FROM generate_series(1, 100) n");
        }
    }
}
