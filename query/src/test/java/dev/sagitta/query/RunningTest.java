package dev.sagitta.query;

import static dev.sagitta.compute.Expressions.call;
import static dev.sagitta.compute.Expressions.col;
import static dev.sagitta.compute.Expressions.count;
import static dev.sagitta.compute.Expressions.desc;
import static dev.sagitta.compute.Expressions.first;
import static dev.sagitta.compute.Expressions.ifElse;
import static dev.sagitta.compute.Expressions.last;
import static dev.sagitta.compute.Expressions.list;
import static dev.sagitta.compute.Expressions.lit;
import static dev.sagitta.compute.Expressions.max;
import static dev.sagitta.compute.Expressions.sum;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sagitta.array.Int64Array;
import dev.sagitta.compute.Expression;
import dev.sagitta.compute.Source;
import dev.sagitta.core.Allocator;
import dev.sagitta.core.CancelledException;
import dev.sagitta.core.ExecutionContext;
import dev.sagitta.core.InputOutputException;
import dev.sagitta.core.ValueException;
import dev.sagitta.table.BatchStream;
import dev.sagitta.table.RecordBatch;
import dev.sagitta.table.Table;
import dev.sagitta.testing.Leaks;
import dev.sagitta.type.Field;
import dev.sagitta.type.Schema;
import dev.sagitta.type.Types;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/// How a query runs: order, back-pressure, early stops, failures and spilling.
class RunningTest {
    private static final Schema NUMBERS = Schema.of(Field.of("n", Types.int64()));
    private static final int BATCH = 10_000;

    @TempDir
    Path folder;

    private final AtomicLong batchesRead = new AtomicLong();

    @ParameterizedTest
    @ValueSource(ints = {1, 4})
    void filterAndSelectKeepTheOrder(int threads) {
        Table input = numbers(0, 500_000);
        on(threads, () -> {
            try (Table odd = Query.of(input)
                    .filter(call("bit_wise_and", col("n"), 1).eq(1))
                    .select(col("n").negate())
                    .toTable()) {
                assertThat(odd.column(0).toList())
                        .isEqualTo(LongStream.range(0, 250_000)
                                .map(i -> -2 * i - 1)
                                .boxed()
                                .toList());
            }
        });
    }

    @Test
    void aLimitReadsNoMoreOfAStreamThanItNeeds() {
        on(
                4,
                () -> assertThat(Query.of(endless())
                                .filter(col("n").ge(2 * BATCH))
                                .limit(5)
                                .count())
                        .isEqualTo(5));
        assertThat(batchesRead).hasValue(3);
    }

    @Test
    void aQueryRunsOnlyALittleAheadOfItsReader() throws InterruptedException {
        Allocator allocator = Allocator.create(Allocator.Options.defaults());
        try (QueryStream stream = ExecutionContext.current()
                .withThreads(4)
                .withAllocator(allocator)
                .call(() -> Query.of(parts()).select(col("n").plus(1)).stream())) {
            stream.next().close();
            Thread.sleep(100);
            assertThat(batchesRead.get()).isLessThan(50);
        }
        assertThat(allocator.stats().usedBytes()).isZero();
    }

    @Test
    void aJoinWhoseRowsMultiplyStillStreams() {
        Table same = Table.of("k", Int64Array.of(new long[200_000]));
        on(
                4,
                () -> assertThat(Query.of(same).join(same, "k").limit(100_000).count())
                        .isEqualTo(100_000));
    }

    @Test
    void aFailureReachesTheCallerAndFreesEverything() {
        Query failing = Query.of(parts())
                .withColumn("q", lit(1).dividedBy(col("n").minus(77 * BATCH)))
                .sort("q")
                .with(spilling());
        on(
                4,
                () -> assertThatThrownBy(failing::toTable)
                        .isInstanceOf(ValueException.class)
                        .hasMessageMatching("divide: .*zero.*"));
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void aFailurePastALimitIsNeverSeen() {
        Query query = Query.of(parts())
                .select(lit(1).dividedBy(col("n").minus(BATCH)))
                .limit(BATCH);
        on(4, () -> query.toTable().close());
    }

    @Test
    void anotherThreadCanCancel() {
        on(4, () -> {
            try (QueryStream stream = Query.of(parts()).groupBy("n").aggregate(count()).with(spilling()).stream()) {
                onceRunning(stream::cancel);
                assertThatThrownBy(stream::next).isInstanceOf(CancelledException.class);
            }
        });
    }

    @Test
    void anInterruptCancelsAndStaysSet() {
        onceRunning(Thread.currentThread()::interrupt);
        on(
                4,
                () -> assertThatThrownBy(Query.of(parts()).sort("n").with(spilling())::toTable)
                        .isInstanceOf(CancelledException.class));
        assertThat(Thread.interrupted()).isTrue();
    }

    @Test
    void aForgottenStreamGivesItsMemoryBack() throws InterruptedException {
        Allocator allocator = Allocator.create(Allocator.Options.defaults());
        Table input = numbers(0, 300_000);
        ExecutionContext.current()
                .withAllocator(allocator)
                .run(() -> Query.of(input).sort(desc("n")).stream().next().close());
        for (int tries = 0; tries < 200 && allocator.stats().usedBytes() > 0; tries++) {
            System.gc();
            Thread.sleep(10);
        }
        assertThat(allocator.stats().usedBytes()).isZero();
    }

    @Test
    void anExecutorThatRefusesOnlySlowsItDown() {
        ExecutionContext refusing = ExecutionContext.current().withThreads(4).withExecutor(_ -> {
            throw new RejectedExecutionException();
        });
        assertThat(refusing.call(Query.of(numbers(0, 200_000)).distinct()::count))
                .isEqualTo(200_000);
    }

    @Test
    void sortGroupAndJoinFinishUnderAnAllocatorsLimit() {
        long rows = 600L * BATCH;
        Query input = Query.of(parts())
                .limit(rows)
                .withColumn("key", call("multiply_wrapping", col("n"), 0x9E3779B97F4A7C15L));
        Allocator small = Allocator.create(
                Allocator.Options.defaults().withLimit(32 << 20).withCollect(false));
        for (Query query : List.of(
                input.sort("key"),
                input.groupBy("key").aggregate(max("n").as("n")),
                input.join(input.drop("n"), "key"))) {
            Query total = query.aggregate(sum("n"));
            try (Table result = ExecutionContext.current().withAllocator(small).call(total::toTable)) {
                assertThat(result.column(0).getObject(0)).isEqualTo(rows * (rows - 1) / 2);
            }
            assertThat(total.explain()).contains("spilled");
        }
    }

    @ParameterizedTest
    @ValueSource(longs = {1L << 40, 4 << 20, 1 << 20})
    void rowsKeepTheirOrderWithinEachGroupAndEachTie(long memory) {
        int groups = 40_000;
        // Groups are few at first, so that some were built before rows are dealt.
        Expression key = ifElse(
                col("n").lt(3 * groups),
                col("n").minus(col("n").dividedBy(10).times(10)),
                col("n").minus(col("n").dividedBy(groups).times(groups)));
        Query input = Query.of(numbers(0, 6 * groups))
                .withColumn("k", key)
                .with(spilling().withMemory(memory));
        on(3, () -> {
            Expression start = ifElse(col("k").lt(10), col("k"), col("k").plus(3 * groups));
            Query ends = input.groupBy("k")
                    .aggregate(first("n")
                            .eq(start)
                            .and(last("n").eq(col("k").plus(5 * groups)))
                            .as("ok"));
            assertThat(ends.filter(col("ok")).count()).isEqualTo(groups);
            Query lists = input.groupBy("k")
                    .aggregate(call("list_element", list("n"), 0).eq(start).as("ok"));
            assertThat(lists.filter(col("ok")).count()).isEqualTo(groups);
            try (Table stable = input.sort("k").toTable();
                    Table full =
                            input.with(QueryOptions.defaults()).sort("k", "n").toTable()) {
                assertThat(stable).isEqualTo(full);
            }
        });
    }

    @Test
    void aSpillFolderThatIsMissingIsNamed() {
        Query query = Query.of(numbers(0, 200_000)).sort("n").with(spilling().withSpillFolder(folder.resolve("gone")));
        on(
                2,
                () -> assertThatThrownBy(query::toTable)
                        .isInstanceOf(InputOutputException.class)
                        .hasMessageContaining("gone"));
    }

    private QueryOptions spilling() {
        return QueryOptions.defaults().withMemory(2 << 20).withSpillFolder(folder);
    }

    private void onceRunning(Runnable action) {
        Thread.ofPlatform().start(() -> {
            while (batchesRead.get() < 100) {
                Thread.yield();
            }
            action.run();
        });
    }

    private static void on(int threads, Runnable work) {
        Leaks.assertNone(() -> ExecutionContext.current().withThreads(threads).run(work));
    }

    private static Table numbers(long from, long to) {
        try (Int64Array values = Int64Array.of(LongStream.range(from, to).toArray())) {
            return Table.of("n", values);
        }
    }

    private RecordBatch batch(long number) {
        batchesRead.incrementAndGet();
        try (Table table = numbers(number * BATCH, (number + 1) * BATCH)) {
            return table.combine();
        }
    }

    private BatchStream endless() {
        return BatchStream.generate(NUMBERS, () -> batch(batchesRead.get()));
    }

    /// Counts up for ever, in parts that any thread makes.
    private Source parts() {
        return new Source() {
            @Override
            public Schema schema() {
                return NUMBERS;
            }

            @Override
            public Reading read(List<String> columns, List<Expression> conditions) {
                AtomicLong next = new AtomicLong();
                return () -> {
                    Iterator<Long> number = List.of(next.getAndIncrement()).iterator();
                    return BatchStream.generate(NUMBERS, () -> number.hasNext() ? batch(number.next()) : null);
                };
            }
        };
    }
}
