package dev.sagitta.duckdb;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sagitta.adbc.DatabaseException;
import dev.sagitta.array.Int32Array;
import dev.sagitta.array.Int64Array;
import dev.sagitta.compute.Expressions;
import dev.sagitta.core.ArgumentException;
import dev.sagitta.core.CancelledException;
import dev.sagitta.core.ClosedException;
import dev.sagitta.core.ValueException;
import dev.sagitta.query.Query;
import dev.sagitta.table.BatchStream;
import dev.sagitta.table.RecordBatch;
import dev.sagitta.table.Table;
import dev.sagitta.testing.Leaks;
import dev.sagitta.type.Types;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class DuckDbTest {
    private final DuckDb db = DuckDb.open(Map.of("threads", "4"));

    @AfterEach
    void close() {
        db.close();
    }

    static Table numbers(long count) {
        try (Int64Array values = Int64Array.of(LongStream.range(0, count).toArray())) {
            return Table.of("n", values);
        }
    }

    private List<?> column(String sql) {
        return db.query(sql).toTable().column(0).toList();
    }

    private static BatchStream endless(CountDownLatch reading) {
        RecordBatch batch = numbers(1000).combine();
        return BatchStream.generate(batch.schema(), () -> {
            reading.countDown();
            return batch.retain();
        });
    }

    @Test
    void aTableIsScannedManyTimesAndKeepsItsOrder() {
        Table table = numbers(500_000);
        db.register("t", table);
        assertThat(db.query("from t").toTable()).isEqualTo(table);
        table.close();
        assertThat(column("select count(*) from t a join t b on a.n = b.n + 1")).isEqualTo(List.of(499_999L));
        assertThat(column("select count(*) from t")).isEqualTo(List.of(500_000L));
    }

    @Test
    void aStreamIsScannedOnce() {
        db.register("s", numbers(10).stream());
        assertThat(column("select max(n) from s")).isEqualTo(List.of(9L));
        assertThatThrownBy(() -> column("from s")).hasMessageContainingAll("table \"s\"", "only once");
        db.register("s", numbers(10).stream());
        assertThatThrownBy(() -> column("from s a join s b on a.n = b.n + 1")).hasMessageContaining("only once");
    }

    @Test
    void filtersAndProjectionsSpareWhatIsNotNeeded(@TempDir Path folder) throws IOException {
        for (int day = 1; day <= 3; day++) {
            Path part = Files.createDirectory(folder.resolve("day=" + day)).resolve("part.parquet");
            Query.of(numbers(day)).write(part);
        }
        db.register("t", folder);
        Files.writeString(folder.resolve("day=3/part.parquet"), "broken");
        for (String test :
                List.of("day = 2", "day > 1 and day < 2 + 0 or day = 2", "day in (2, 7)", "day between 2 and 2")) {
            assertThat(column("select n from t where " + test)).as(test).isEqualTo(List.of(0L, 1L));
        }
        assertThatThrownBy(() -> column("from t")).hasMessageContaining("day=3");

        Query failing = Query.of(numbers(3))
                .withColumn("bad", Expressions.col("n").dividedBy(0).cast(Types.int8()));
        db.register("t", failing);
        assertThat(column("select n from t")).hasSize(3);
        assertThatThrownBy(() -> column("select bad from t")).isInstanceOf(ValueException.class);
    }

    @Test
    void pushedFiltersKeepTheRowsThatDuckDbKeeps() {
        db.update("""
                create table own as select i, nullif(i % 7, 3)::utinyint u, (i / 4)::decimal(9, 2) m, i % 2 = 0 b,
                  ['nan'::double, -0.0::double, 0, 1.5, null, 'inf'::double][i % 6 + 1] f, 'é' || i s,
                  date '2020-01-01' + i::int d, timestamp '2020-01-01' + to_hours(i) ts,
                  timestamptz '2020-01-01 00:00:00Z' + to_hours(i) tz from range(40) r(i)""");
        db.register("ours", Query.of(db.query("from own").toTable()));
        List<String> queries = new ArrayList<>(List.of(
                "select i from @ where u = 1 union all select i from @ where u = 2",
                "select sum(i) from @ where u = 1 union all select sum(i) from @ where u = 2",
                "select sum(i) from @ where u = 1 union all select sum(i) from @",
                "with c as not materialized (from @) select i from c where i < 3 union select i from c where i > 9",
                "with c as (from @ where b) select i from c where i < 3 union all select i from c where i > 35",
                "select a.i from @ a left join @ c on a.i = c.u and c.i < 3 where c.i is null and a.i < 9"));
        Map<String, String> constants = Map.of(
                "u",
                "2",
                "m",
                "2.25",
                "b",
                "true",
                "f",
                "0",
                "s",
                "'é2'",
                "d",
                "'2020-01-09'",
                "ts",
                "'2020-01-01 05:00:00'",
                "tz",
                "'2020-01-01 05:00:00Z'");
        constants.forEach((name, value) -> Stream.of(
                        "# = $",
                        "# <> $",
                        "# < $",
                        "# <= $",
                        "# > $",
                        "# >= $",
                        "$ > #",
                        "# in ($, null)",
                        "# not in ($)",
                        "# is null or # = $",
                        "# is not null")
                .forEach(test -> queries.add(
                        "select i from @ where " + test.replace("#", name).replace("$", value))));
        Stream.of(
                        "i > 3 and i < 6",
                        "f between 0 and 'nan'",
                        "f = 'nan'",
                        "d < 'infinity'",
                        "ts > '-infinity'",
                        "u < 300",
                        "s collate nocase = 'É2'")
                .forEach(test -> queries.add("select i from @ where " + test));
        for (String query : queries) {
            assertThat(column(query.replace("@", "ours") + " order by 1"))
                    .as(query)
                    .isEqualTo(column(query.replace("@", "own") + " order by 1"));
        }
    }

    @Test
    void aPreparedStatementDoesNotReadWhatWasReplaced() {
        db.register("t", Query.of(numbers(3))).update("prepare p as from t");
        assertThat(column("execute p")).hasSize(3);
        db.register("t", Query.of(numbers(5)));
        assertThatThrownBy(() -> column("execute p")).hasMessageContaining("prepare it again");
    }

    @Test
    void namesStayNames() {
        String name = "a\" as select 1; --'.é";
        db.register(name, Table.of(name, Int32Array.of(7), "x", Int32Array.of(8), "X", Int32Array.of(9)));
        Table back = db.query("from \"" + name.replace("\"", "\"\"") + "\"").toTable();
        assertThat(back.schema().names()).containsExactly(name, "x", "X_1");
        assertThat(back.column(2).toList()).isEqualTo(List.of(9));
        db.unregister(name);
        assertThat(column("show tables")).isEmpty();
        assertThatThrownBy(() -> db.unregister(name)).isInstanceOf(ArgumentException.class);
        assertThatThrownBy(() -> db.register("a\0b", numbers(1))).hasMessageContaining("NUL");
    }

    @Test
    void aSourcesFailureReachesTheCallerAsItself() {
        IllegalStateException failure = new IllegalStateException("the sensor is off");
        db.register("s", BatchStream.generate(numbers(0).schema(), () -> {
            throw failure;
        }));
        assertThatThrownBy(() -> column("from s")).isSameAs(failure);
        assertThatThrownBy(() -> column("select nope from range(1)"))
                .isInstanceOf(DatabaseException.class)
                .hasMessageStartingWith("Binder Error");
        assertThatThrownBy(() -> column("select if(range < 5000000, 1, error('late')) from range(6000000)"))
                .hasMessageContaining("late");
        assertThatThrownBy(() -> db.query(" -- nothing")).isInstanceOf(ArgumentException.class);
    }

    @Test
    void statementsTakeEffectWithoutBeingRead(@TempDir Path folder) {
        Path file = folder.resolve("it's.duckdb");
        try (DuckDb stored = DuckDb.open(file)) {
            stored.query("create table t (n bigint); insert into t from range(200000) returning n");
            assertThat(stored.update("delete from t where n < ?", 5)).isEqualTo(5);
            stored.query("pivot (select 1 a, 2 b) on a using sum(b)").toTable();
            stored.query("insert into t values (1)").close();
        }
        try (DuckDb stored = DuckDb.open(file)) {
            assertThat(stored.query("from t").toTable().rowCount()).isEqualTo(199_996);
        }
    }

    @Test
    void aResultStreamsAndItsBatchesOutliveTheDatabase() {
        BatchStream cut = db.query("from range(1000000000000)");
        RecordBatch first = cut.next();
        db.register("cut", cut);
        assertThatThrownBy(() -> column("from cut")).hasMessageContaining("a later statement");
        BatchStream open = db.query("from range(1000000000000)");
        db.close();
        assertThatThrownBy(open::next).isInstanceOf(ClosedException.class);
        assertThat(first.column(0).slice(0, 2).toList()).isEqualTo(List.of(0L, 1L));
        assertThatThrownBy(() -> db.query("select 1")).isInstanceOf(ClosedException.class);
    }

    @Test
    void cancellingAndClosingStopAQueryOnAnotherThread() throws InterruptedException {
        for (Runnable stop : List.<Runnable>of(db::cancel, db::cancel, db::close)) {
            CountDownLatch reading = new CountDownLatch(1);
            db.register("s", endless(reading));
            CompletableFuture<?> query = CompletableFuture.runAsync(() -> column("select sum(n) from s"));
            reading.await();
            stop.run();
            assertThatThrownBy(query::join).hasCauseInstanceOf(CancelledException.class);
        }
    }

    @Test
    void allMemoryComesBack() {
        Leaks.assertNone(() -> {
            try (DuckDb own = DuckDb.open();
                    Table table = numbers(300_000)) {
                own.register("t", table).register("T", table).register("q", Query.of(table));
                own.query("from t join q using (n) where n > 5").toTable().close();
                own.query("from q limit 1").toTable().close();
                assertThatThrownBy(() -> own.update("select error('no' || n) from t"))
                        .hasMessageContaining("no");
                own.query("from t");
            }
        });
    }

    @Test
    void extensionsAreNotDownloaded() {
        assertThat(column("select current_setting('autoinstall_known_extensions')"))
                .isEqualTo(List.of(false));
        assertThatThrownBy(() -> DuckDb.open(Map.of("no_such_setting", "1"))).hasMessageContaining("no_such_setting");
    }
}
