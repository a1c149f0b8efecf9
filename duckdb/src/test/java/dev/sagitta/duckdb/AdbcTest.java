package dev.sagitta.duckdb;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sagitta.adbc.AdbcConnection;
import dev.sagitta.adbc.AdbcDriver;
import dev.sagitta.adbc.DatabaseException;
import dev.sagitta.adbc.IngestMode;
import dev.sagitta.array.Array;
import dev.sagitta.array.Int32Array;
import dev.sagitta.array.Scalar;
import dev.sagitta.array.StringArray;
import dev.sagitta.core.CancelledException;
import dev.sagitta.core.ClosedException;
import dev.sagitta.duckdb.internal.Api;
import dev.sagitta.table.BatchStream;
import dev.sagitta.table.Table;
import dev.sagitta.testing.Leaks;
import dev.sagitta.type.DataType;
import dev.sagitta.type.Field;
import dev.sagitta.type.IntervalType;
import dev.sagitta.type.Types;
import java.nio.file.Path;
import java.time.Period;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/// The `adbc` module, on the one driver that the build has.
@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class AdbcTest {
    private final AdbcConnection db = DuckDb.connectAdbc(Map.of());
    private final Table people =
            Table.of("name", StringArray.of("Ada", null, "北京"), "age", Int32Array.of(36, 85, null));

    @AfterEach
    void close() {
        db.close();
    }

    private long count(String table) {
        return db.query("from " + table).toTable().rowCount();
    }

    @Test
    void ingestedRowsComeBackThroughParameters() {
        Leaks.assertNone(() -> {
            assertThat(db.ingest("a\"; --", people, IngestMode.CREATE)).isEqualTo(3);
            try (Table back = db.query("from \"a\"\"; --\" where name = ? or age = ? or ?", "北京", 85, null)
                    .toTable()) {
                assertThat(back).isEqualTo(people.slice(1, 2));
            }
        });
    }

    @Test
    void whatDuckDbWouldMisreadIsConverted() {
        DataType nested = Types.struct(Field.of("a", Types.struct(Field.of("b", Types.int32()))));
        Array structs = Array.ofValues(nested, Map.of("a", Map.of("b", 1)), Map.of("a", Map.of("b", 2)));
        Array days = Array.ofValues(Types.interval(IntervalType.Unit.DAY_TIME), Period.ofDays(3));
        db.ingest("t", Table.of("s", structs.slice(1), "d", days), IngestMode.CREATE);
        Table back = db.query("select s.a.b, d::text from t where d = ?", Scalar.of(days.type(), Period.ofDays(3)))
                .toTable();
        assertThat(back.column(0).toList()).isEqualTo(List.of(2));
        assertThat(back.column(1).toList()).isEqualTo(List.of("3 days"));
    }

    @Test
    void ingestModesDifferOnATableThatExists() {
        assertThatThrownBy(() -> db.ingest("t", people, IngestMode.APPEND)).isInstanceOf(DatabaseException.class);
        db.ingest("t", people, IngestMode.CREATE_APPEND);
        db.ingest("t", people, IngestMode.APPEND);
        assertThatThrownBy(() -> db.ingest("t", people, IngestMode.CREATE)).hasMessageContaining("already exists");
        assertThat(count("t")).isEqualTo(6);
        db.ingest("t", people.slice(1, 1), IngestMode.REPLACE);
        assertThat(db.updateEach("insert into t values (?, ?)", people.slice(0, 1).stream()))
                .isEqualTo(1);
        assertThat(db.update("delete from t where age > ?", 1)).isEqualTo(2);
    }

    @Test
    void aFailureOfIngestedRowsReachesTheCaller() {
        IllegalStateException failure = new IllegalStateException("the sensor is off");
        BatchStream broken = BatchStream.generate(people.schema(), () -> {
            throw failure;
        });
        assertThatThrownBy(() -> db.ingest("t", broken, IngestMode.CREATE)).isSameAs(failure);
    }

    @Test
    void transactionsCommitAndRollBack() {
        db.update("create table t (n int)");
        db.setAutoCommit(false);
        db.update("insert into t values (1)");
        db.commit();
        db.update("insert into t values (2)");
        db.rollback();
        assertThat(count("t")).isEqualTo(1);
    }

    @Test
    void theCatalogueDescribesTables() {
        db.ingest("people", people, IngestMode.CREATE);
        assertThat(db.schemaOf("people").names()).containsExactly("name", "age");
        assertThat(db.catalog(null, null, "peo%").toTable().column(1).toList().toString())
                .contains("people", "age");
        assertThat(db.catalog(null, null, "x%").toTable().column(1).toList().toString())
                .doesNotContain("people");
        assertThat(db.tableTypes().toTable().column(0).toList().toString()).contains("TABLE");
        assertThat(db.info().toTable().column(1).toList().toString()).contains("duckdb");
    }

    @Test
    void failuresKeepTheirMessages() {
        assertThatThrownBy(() -> db.query("from nowhere"))
                .isInstanceOf(DatabaseException.class)
                .hasMessageContaining("nowhere");
        assertThatThrownBy(() -> count("range(6000000) where if(range < 5000000, true, error('late'))"))
                .isInstanceOf(DatabaseException.class)
                .hasMessageContaining("late");
        assertThatThrownBy(() -> AdbcDriver.load(Path.of("missing.so")))
                .hasMessage("missing.so: there is no such library");
        assertThatThrownBy(() -> AdbcDriver.load(Api.library(), "Nope")).hasMessageEndingWith("no entry point Nope");
    }

    @Test
    void cancellingAndClosingStopAQueryOnAnotherThread() throws InterruptedException {
        CompletableFuture<?> first = endlessQuery();
        while (!first.isDone()) {
            db.cancel();
            Thread.sleep(5);
        }
        assertThatThrownBy(first::join).hasCauseInstanceOf(CancelledException.class);
        assertThat(count("range(2)")).isEqualTo(2);

        CompletableFuture<?> second = endlessQuery();
        Thread.sleep(100);
        db.close();
        assertThatThrownBy(second::join).cause().isInstanceOfAny(CancelledException.class, ClosedException.class);
    }

    private CompletableFuture<?> endlessQuery() {
        return CompletableFuture.runAsync(() -> db.query("select max(range) from range(1000000000000000)"));
    }
}
