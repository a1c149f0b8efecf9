package dev.sagitta.jdbc;

import static dev.sagitta.type.TimeUnit.MICROSECOND;
import static dev.sagitta.type.TimeUnit.NANOSECOND;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertTimeoutPreemptively;

import dev.sagitta.array.Array;
import dev.sagitta.array.Float64Array;
import dev.sagitta.array.Int32Array;
import dev.sagitta.array.UInt64Array;
import dev.sagitta.core.CancelledException;
import dev.sagitta.core.TypeException;
import dev.sagitta.core.ValueException;
import dev.sagitta.table.BatchStream;
import dev.sagitta.table.RecordBatch;
import dev.sagitta.table.Table;
import dev.sagitta.testing.Leaks;
import dev.sagitta.type.DataType;
import dev.sagitta.type.Field;
import dev.sagitta.type.IntervalType;
import dev.sagitta.type.Schema;
import dev.sagitta.type.Types;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.TimeZone;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/// What holds for every database. The JVM's zone is one whose clocks skipped 2024-03-10T02:30.
abstract class DatabaseContract {
    static final DataType INTERVAL = Types.interval(IntervalType.Unit.MONTH_DAY_NANO);
    static final LocalDateTime SKIPPED = LocalDateTime.parse("2024-03-10T02:30:00.123456");
    static final UUID ID = UUID.fromString("f47ac10b-58cc-4372-a567-0e02b2c3d479");

    private final TimeZone zone = TimeZone.getDefault();
    Connection connection;
    Lender pool;

    abstract Connection connect() throws SQLException;

    /// A query of the one column `n`, from 1 to `rows`.
    abstract String numbers(long rows);

    abstract String arrayOf(String element);

    @BeforeEach
    void open() throws SQLException {
        TimeZone.setDefault(TimeZone.getTimeZone("America/St_Johns"));
        connection = connect();
        pool = new Lender(connection);
    }

    @AfterEach
    void theConnectionIsBackAsItCame() throws SQLException {
        TimeZone.setDefault(zone);
        try (Connection _ = connection) {
            assertThat(pool.onLoan).hasValue(0);
            assertThat(connection.getAutoCommit()).isTrue();
        }
    }

    void execute(String sql) {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        } catch (SQLException e) {
            throw new AssertionError(sql, e);
        }
    }

    Table query(String sql, Object... parameters) {
        return Jdbc.query(pool.source, sql, parameters).toTable();
    }

    List<Object> values(String sql, Object... parameters) {
        return new ArrayList<>(query(sql, parameters).column(0).toList());
    }

    void create(String type) {
        execute("DROP TABLE IF EXISTS \"t\"");
        execute("CREATE TABLE \"t\" (\"v\" " + type + ")");
    }

    long insert(Array values) {
        return Jdbc.insert(pool.source, "t", Table.of("v", values).stream());
    }

    /// A literal and a null are read as `value` and a null, and inserting those stores what the literal did.
    void crosses(String type, String literal, DataType arrow, Object value) {
        create(type);
        execute("INSERT INTO \"t\" VALUES (" + literal + ")");
        execute("INSERT INTO \"t\" VALUES (NULL)");
        Array expected = Array.ofValues(arrow, value, null);
        assertThat(query("SELECT * FROM \"t\"").combine().column(0)).as(type).isEqualTo(expected);
        assertThat(insert(expected)).isEqualTo(2);
        assertThat(query("SELECT * FROM \"t\"").combine().column(0))
                .as(type + " inserted")
                .isEqualTo(Array.concat(List.of(expected, expected)));
    }

    void refuses(String type, DataType arrow, Object value) {
        create(type);
        assertThatThrownBy(() -> insert(Array.ofValues(arrow, null, value)))
                .as(type)
                .isInstanceOf(ValueException.class)
                .hasMessageContainingAll("column \"v\", row 1", "would be changed");
        assertThat(values("SELECT * FROM \"t\"")).isEmpty();
    }

    @Test
    void numbersAndTextCross() {
        crosses("BOOLEAN", "FALSE", Types.bool(), false);
        crosses("SMALLINT", "-32768", Types.int16(), -32768);
        crosses("INTEGER", "0", Types.int32(), 0);
        crosses("BIGINT", "9223372036854775807", Types.int64(), Long.MAX_VALUE);
        crosses("REAL", "0.1", Types.float32(), 0.1f);
        crosses("DOUBLE PRECISION", "'0.30000000000000004'", Types.float64(), 0.1 + 0.2);
        crosses("DOUBLE PRECISION", "'NaN'", Types.float64(), Double.NaN);
        String digits = "-1234567890123456789012345678.0123456789";
        crosses("NUMERIC(38,10)", digits, Types.decimal(38, 10), new BigDecimal(digits));
        crosses("VARCHAR", "'it''s 北京 🙂'", Types.string(), "it's 北京 🙂");
        crosses("VARCHAR", "''", Types.string(), "");
        crosses("DOUBLE PRECISION", "'-Infinity'", Types.float64(), Double.NEGATIVE_INFINITY);
        crosses("NUMERIC(38,38)", "'0." + "0".repeat(37) + "1'", Types.decimal(38, 38), new BigDecimal("1E-38"));
        crosses("UUID", "'" + ID + "'", Types.uuid(), ID);
    }

    @Test
    void timesDoNotDependOnTheZoneOfTheJvm() {
        crosses("DATE", "'2024-03-10'", Types.date32(), SKIPPED.toLocalDate());
        crosses("DATE", "'1582-10-10'", Types.date32(), LocalDate.of(1582, 10, 10));
        crosses("TIME", "'02:30:01'", Types.time(MICROSECOND), LocalTime.of(2, 30, 1));
        crosses("TIME WITH TIME ZONE", "'02:30:00+05:45'", Types.string(), "02:30:00+05:45");
        DataType local = Types.timestamp(MICROSECOND);
        crosses("TIMESTAMP", "'2024-03-10 02:30:00.123456'", local, SKIPPED);
        crosses("TIMESTAMP", "'0001-01-01 00:00:00.5'", local, LocalDateTime.parse("0001-01-01T00:00:00.5"));
        crosses(
                arrayOf("TIMESTAMP(6)"),
                "ARRAY[TIMESTAMP '2024-03-10 02:30:00.123456']",
                Types.list(local),
                List.of(SKIPPED));
        crosses(arrayOf("TIMESTAMP"), "ARRAY[CAST(NULL AS TIMESTAMP)]", Types.list(local), Arrays.asList((Object)
                null));
        crosses(
                arrayOf("DATE"),
                "ARRAY[DATE '1582-10-10']",
                Types.list(Types.date32()),
                List.of(LocalDate.of(1582, 10, 10)));
    }

    @Test
    void arraysCross() {
        crosses(arrayOf("INTEGER"), "ARRAY[1, NULL, 3]", Types.list(Types.int32()), Arrays.asList(1, null, 3));
        crosses(
                arrayOf("INTEGER"),
                "CAST(ARRAY[] AS " + arrayOf("INTEGER") + ")",
                Types.list(Types.int32()),
                List.of());
        List<String> awkward = Arrays.asList("NULL", null, "", " a,\"b\"}]\\ ", "'");
        crosses(
                arrayOf("VARCHAR"),
                "ARRAY['NULL', NULL, '', ' a,\"b\"}]\\ ', '''']",
                Types.list(Types.string()),
                awkward);
        crosses(
                arrayOf("NUMERIC(20,2)"),
                "ARRAY[1.25]",
                Types.list(Types.decimal(20, 2)),
                List.of(new BigDecimal("1.25")));
        crosses(arrayOf("REAL"), "ARRAY[NULL, 0.1]", Types.list(Types.float32()), Arrays.asList(null, 0.1f));
        crosses(arrayOf("BOOLEAN"), "ARRAY[NULL, FALSE]", Types.list(Types.bool()), Arrays.asList(null, false));
        crosses(arrayOf("UUID"), "ARRAY[CAST('" + ID + "' AS UUID)]", Types.list(Types.uuid()), List.of(ID));
    }

    @Test
    void parametersAreBoundExactly() {
        String sql =
                "SELECT CAST(? AS TIMESTAMP) a, CAST(? AS VARCHAR) b, CAST(? AS NUMERIC(30,0)) c, CAST(? AS INTEGER) d";
        Table row = query(sql, SKIPPED, "'; --", BigInteger.TEN.pow(29), null);
        assertThat(row.columns().stream().<Object>map(column -> column.toList().getFirst()))
                .containsExactly(SKIPPED, "'; --", new BigDecimal(BigInteger.TEN.pow(29)), null);
    }

    @Test
    void aGivenTypeMustHoldEveryValue() {
        JdbcQuery halves =
                Jdbc.query(pool.source, "SELECT CAST(n * 0.5 + 0.5 AS NUMERIC(9,1)) \"h\" FROM (" + numbers(2) + ") x");
        JdbcOptions options = JdbcOptions.defaults();
        assertThat(halves.toTable(options.withType("h", Types.float64()))
                        .column(0)
                        .toList())
                .isEqualTo(List.of(1.0, 1.5));
        Leaks.assertNone(() -> assertThatThrownBy(() -> halves.toTable(options.withType("h", Types.int64())))
                .isInstanceOf(ValueException.class)
                .hasMessage("batch 0, column \"h\", row 1: 1.5 does not fit int64"));
        assertThatThrownBy(() -> halves.toTable(options.withType("typo", Types.int64())))
                .hasMessageContaining("\"typo\", but the columns are [h]");
    }

    @Test
    void batchesAreBoundedInRowsAndBytes() {
        JdbcQuery texts = Jdbc.query(pool.source, "SELECT REPEAT('北', 1000) FROM (" + numbers(25) + ") x");
        assertThat(texts.toTable(JdbcOptions.defaults().withBatchRows(10)).batches())
                .extracting(RecordBatch::rowCount)
                .containsExactly(10L, 10L, 5L);
        assertThat(texts.toTable(JdbcOptions.defaults().withBatchBytes(60_000)).batches())
                .extracting(RecordBatch::rowCount)
                .containsExactly(20L, 5L);
    }

    @Test
    void aResultSetIsReadFromWhereItStandsAndStaysOpen() throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery(numbers(3))) {
            rows.next();
            assertThat(Jdbc.read(rows).toTable().column(0).toList()).isEqualTo(List.of(2L, 3L));
            assertThat(statement.isClosed()).isFalse();
        }
    }

    @Test
    void anEmptyResultHasItsColumns() {
        create("INTEGER");
        assertThat(query("SELECT * FROM \"t\"").schema()).isEqualTo(Schema.of(Field.of("v", Types.int32())));
    }

    @Test
    void theConnectionGoesBackOnEveryWayOut() {
        JdbcOptions small = JdbcOptions.defaults().withBatchRows(10);
        JdbcQuery query = Jdbc.query(pool.source, numbers(1000));
        Leaks.assertNone(() -> {
            query.stream(small).forEach(_ -> assertThat(pool.onLoan).hasValue(1));
            assertThat(pool.onLoan).hasValue(0);
            try (BatchStream closed = query.stream(small)) {
                closed.next().close();
            }
            assertThat(pool.onLoan).hasValue(0);
            assertThatThrownBy(() -> query("SELECT * FROM absent")).isInstanceOf(DatabaseException.class);
            assertThat(pool.onLoan).hasValue(0);
            BatchStream cancelled = query.stream(small);
            query.cancel();
            assertThat(pool.onLoan).hasValue(0);
            assertThatThrownBy(cancelled::next).isInstanceOf(CancelledException.class);
            assertThatThrownBy(query::stream).isInstanceOf(CancelledException.class);
        });
    }

    @Test
    @Timeout(60)
    void aForgottenStreamGivesItsConnectionBack() throws InterruptedException {
        Jdbc.query(pool.source, numbers(10)).stream();
        while (pool.onLoan.get() > 0) {
            System.gc();
            Thread.sleep(10);
        }
        assertThat(values(numbers(1))).containsExactly(1L);
    }

    @Test
    void aLongQueryIsCancelledFromAnotherThread() {
        cancels("SELECT MAX(a.n + b.n) FROM (" + numbers(100_000) + ") a, (" + numbers(1_000_000) + ") b");
    }

    void cancels(String sql) {
        JdbcQuery query = Jdbc.query(pool.source, sql);
        CompletableFuture<Void> cancel =
                CompletableFuture.runAsync(query::cancel, CompletableFuture.delayedExecutor(200, MILLISECONDS));
        assertTimeoutPreemptively(
                Duration.ofSeconds(60),
                () -> assertThatThrownBy(query::toTable).isInstanceOf(CancelledException.class));
        cancel.join();
        assertThat(values(numbers(1))).containsExactly(1L);
    }

    @Test
    void anInsertIsAllOrNothing() {
        create("BIGINT PRIMARY KEY");
        Table rows = query("SELECT n \"v\" FROM (" + numbers(300) + ") x");
        assertThatThrownBy(() -> Jdbc.insert(connection, "t", Table.concat(List.of(rows, rows)).stream()))
                .isInstanceOf(DatabaseException.class)
                .hasMessageStartingWith("table t: ");
        Iterator<RecordBatch> batches = rows.batches().iterator();
        BatchStream failing =
                BatchStream.generate(rows.schema(), () -> batches.next().retain());
        assertThatThrownBy(() -> Jdbc.insert(pool.source, "t", failing)).isInstanceOf(NoSuchElementException.class);
        assertThat(values("SELECT * FROM \"t\"")).isEmpty();
        assertThat(Jdbc.insert(connection, "t", rows.slice(3, 290).stream())).isEqualTo(290);
        assertThat(query("SELECT * FROM \"t\" ORDER BY 1")).isEqualTo(rows.slice(3, 290));
    }

    @Test
    void anInsertJoinsTheCallersTransaction() throws SQLException {
        create("INTEGER");
        connection.setAutoCommit(false);
        Jdbc.insert(connection, "t", Table.of("v", Int32Array.of(1)).stream());
        Table half = Table.concat(List.of(Table.of("v", Float64Array.of(2.0)), Table.of("v", Float64Array.of(2.5))));
        assertThatThrownBy(() -> Jdbc.insert(connection, "t", half.stream())).isInstanceOf(ValueException.class);
        try (Statement statement = connection.createStatement()) {
            assertThat(Jdbc.read(statement.executeQuery("SELECT * FROM \"t\""))
                            .toTable()
                            .rowCount())
                    .isEqualTo(connection.getMetaData().supportsSavepoints() ? 1 : 0);
        }
        connection.rollback();
        connection.setAutoCommit(true);
        assertThat(values("SELECT * FROM \"t\"")).isEmpty();
    }

    @Test
    void namesStayNames() {
        execute("CREATE SCHEMA \"a.b\"");
        execute("CREATE TABLE \"a.b\".\"x\"\"; --\" (\"select\" INTEGER, \"?\"\") '{fn\" INTEGER)");
        Table rows = Table.of("select", Int32Array.of(1), "?\") '{fn", Int32Array.of(2));
        Jdbc.insert(connection, List.of("a.b", "x\"; --"), rows.select(1, 0).stream());
        assertThat(query("SELECT * FROM \"a.b\".\"x\"\"; --\"")).isEqualTo(rows);
    }

    @Test
    void anInsertRefusesWhatTheDatabaseWouldRound() {
        refuses("NUMERIC(9,2)", Types.decimal(9, 3), new BigDecimal("1.005"));
        refuses("NUMERIC(9,2)", Types.string(), "1.005");
        refuses("INTEGER", Types.float64(), 1.5);
        refuses("REAL", Types.float64(), Math.PI);
        refuses("DOUBLE PRECISION", Types.int64(), (1L << 53) + 1);
        refuses("TIMESTAMP(6)", Types.timestamp(NANOSECOND), SKIPPED.plusNanos(1));
        refuses("TIMESTAMP(3)", Types.timestamp(MICROSECOND), SKIPPED);
        refuses("DATE", Types.timestamp(MICROSECOND), SKIPPED);
        refuses("TIMESTAMP", Types.timestamp(MICROSECOND, "UTC"), Instant.EPOCH);
        refuses("TIMESTAMP WITH TIME ZONE", Types.timestamp(MICROSECOND), SKIPPED);
        refuses(arrayOf("INTEGER"), Types.list(Types.float64()), List.of(0.5));
    }

    @Test
    void otherArrowTypesAreInsertedByValue() {
        create("VARCHAR");
        insert(Array.ofValues(Types.dictionary(Types.int8(), Types.stringView()), "a", null, "a"));
        assertThat(values("SELECT * FROM \"t\"")).containsExactly("a", null, "a");
        create("NUMERIC(38,17)");
        insert(UInt64Array.of(new BigInteger("18446744073709551615")));
        insert(Float64Array.of(0.1 + 0.2));
        assertThat(values("SELECT * FROM \"t\""))
                .containsExactly(
                        new BigDecimal("18446744073709551615").setScale(17), new BigDecimal("0.30000000000000004"));
        assertThatThrownBy(() -> insert(Array.nulls(Types.map(Types.string(), Types.int8()), 1)))
                .isInstanceOf(TypeException.class);
    }
}
