package dev.sagitta.query;

import static dev.sagitta.compute.Expressions.call;
import static dev.sagitta.compute.Expressions.col;
import static dev.sagitta.compute.Expressions.count;
import static dev.sagitta.compute.Expressions.desc;
import static dev.sagitta.compute.Expressions.first;
import static dev.sagitta.compute.Expressions.ifElse;
import static dev.sagitta.compute.Expressions.list;
import static dev.sagitta.compute.Expressions.lit;
import static dev.sagitta.compute.Expressions.sum;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sagitta.array.Array;
import dev.sagitta.array.Int32Array;
import dev.sagitta.array.Int64Array;
import dev.sagitta.compute.Compute;
import dev.sagitta.compute.Expression;
import dev.sagitta.core.Allocator;
import dev.sagitta.core.ArgumentException;
import dev.sagitta.core.CancelledException;
import dev.sagitta.core.ExecutionContext;
import dev.sagitta.core.MemoryLimitException;
import dev.sagitta.core.internal.io.IoFailures;
import dev.sagitta.table.BatchStream;
import dev.sagitta.table.Table;
import dev.sagitta.testing.Leaks;
import dev.sagitta.type.DataType;
import dev.sagitta.type.Types;
import java.nio.channels.ClosedByInterruptException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/// Sizes and shapes that random queries do not reach.
class ExtremesTest {
    private static final int LEFT_ROWS = 100_000;
    // Enough for a table that is probed by partition.
    private static final int RIGHT_ROWS = 270_000;

    @TempDir
    Path folder;

    @Test
    void hugeBatchesGroupAndJoin() {
        Query input = numbers(200_000).batches(150_000);
        List<Object> whole = List.of(200_000L, 199_999L * 100_000);
        assertThat(row(input.distinct().aggregate(count(), sum("n")))).isEqualTo(whole);
        assertThat(row(input.join(input, "n").aggregate(count(), sum("n")))).isEqualTo(whole);
    }

    @ParameterizedTest
    @CsvSource({
        "text, 1, false",
        "text, 2, true",
        "sparse, 1, true",
        "sparse, 2, false",
        "both, 1, false",
        "both, 3, true"
    })
    void aLargeRightSideJoinsInEveryKind(String form, int copies, boolean hasCondition) {
        Query left = keyed(numbers(LEFT_ROWS), col("n").times(3), form, 7);
        // With one copy and one null, every key differs.
        int nullEvery = copies == 1 ? RIGHT_ROWS : 11;
        Query right = keyed(numbers(RIGHT_ROWS), col("n").dividedBy(copies), form, nullEvery);
        for (Join.Kind kind : Join.Kind.values()) {
            Join join = form.equals("both") ? Join.of(kind, "text", "sparse") : Join.of(kind, form);
            Expression pair = kind.onlyFilters() ? col("n") : col("n").times(col("n_right"));
            Query joined = left.join(
                            right,
                            hasCondition ? join.where(rest(col("n_right"), 5).gt(1)) : join)
                    .aggregate(count(), sum("n"), sum(pair).as("pairs"));
            List<Long> expected = expected(kind, copies, nullEvery, hasCondition);
            Leaks.assertNone(() -> ExecutionContext.current()
                    .withThreads(3)
                    .run(() -> assertThat(row(joined)).as("%s", kind).isEqualTo(expected)));
        }
    }

    @Test
    void wideRightRowsGiveSmallBatches() {
        Query wide = numbers(2).select(col("n").as("k"), lit("x".repeat(5000)).as("text"));
        Query joined = numbers(20_000).withColumn("k", rest(col("n"), 3)).join(wide, Join.left("k"));
        Query total = joined.aggregate(count(), sum(call("binary_length", col("text"))));
        assertThat(ExecutionContext.current().withAllocator(limited(32 << 20)).call(() -> row(total)))
                .containsExactly(20_000L, 13_334L * 5000);
    }

    @Test
    void oneWideRowWithManyPartnersGivesSmallBatches() {
        Query uneven = numbers(20_000)
                .select(col("n").as("k"), lit("y").as("text"))
                .union(numbers(1)
                        .select(lit(-1L).as("k"), lit("x".repeat(100_000)).as("text")));
        try (Table mixed = uneven.batches(30_000).toTable()) {
            Query partners = numbers(10_000).select(lit(-1L).as("k"));
            for (Query joined :
                    List.of(partners.join(Query.of(mixed), "k"), Query.of(mixed).join(partners, "k"))) {
                Query total = joined.aggregate(count(), sum(call("binary_length", col("text"))));
                assertThat(ExecutionContext.current()
                                .withThreads(1)
                                .withAllocator(limited(256 << 20))
                                .call(() -> row(total)))
                        .containsExactly(10_000L, 1_000_000_000L);
            }
        }
    }

    @Test
    void everyByteOfBool8ButZeroIsTrue() {
        Query flags = Query.of(Table.of("f", Compute.cast(Int32Array.of(2, 0, 1), Types.bool8())));
        assertThat(row(flags.filter(col("f")).aggregate(count()))).containsExactly(2L);
        assertThat(row(flags.distinct().aggregate(count()))).containsExactly(2L);
        assertThat(row(flags.join(flags, "f").aggregate(count()))).containsExactly(5L);
    }

    @Test
    void mapsAndFixedSizeListsWiden() {
        BiFunction<DataType, Number, Query> input = (type, value) -> Query.of(Table.of(
                "m", Array.from(Types.map(Types.string(), type), List.of(Map.of("a", value))),
                "l", Array.from(Types.fixedSizeList(type, 1), List.of(List.of(value)))));
        try (Table both = input.apply(Types.int32(), 1)
                .union(input.apply(Types.int64(), 1L << 40))
                .toTable()) {
            assertThat(both.column("m").type()).isEqualTo(Types.map(Types.string(), Types.int64()));
            assertThat(both.column("l").toList()).containsExactly(List.of(1L), List.of(1L << 40));
        }
    }

    @Test
    void veryUnevenRowsSortAndGroupUnderALimit() {
        try (Table wide =
                numbers(1000).withColumn("text", lit("x".repeat(100_000))).toTable()) {
            Query narrow = numbers(200_000).select(col("n").plus(1000).as("n"), lit("y").as("text"));
            for (Query input :
                    List.of(narrow.union(Query.of(wide)), Query.of(wide).union(narrow))) {
                for (Query query : List.of(
                        input.sort("n"),
                        input.groupBy("n").aggregate(first("text").as("text")))) {
                    Query total = query.aggregate(count(), sum(call("binary_length", col("text"))));
                    assertThat(ExecutionContext.current()
                                    .withAllocator(limited(64 << 20))
                                    .call(() -> row(total)))
                            .containsExactly(201_000L, 100_200_000L);
                }
            }
        }
    }

    @Test
    void aFileThatAnInterruptClosedIsACancellation() {
        Query query = Query.of(BatchStream.generate(numbers(0).schema(), () -> {
            Thread.currentThread().interrupt();
            throw IoFailures.reading(new ClosedByInterruptException());
        }));
        assertThatThrownBy(query::toTable).isInstanceOf(CancelledException.class);
        assertThat(Thread.interrupted()).isTrue();
    }

    @Test
    void integerKeysMeetNarrowFloatsAsDoubles() {
        Query integers = numbers(3).select(col("n").plus(1L << 25).as("k"));
        Query narrow = integers.limit(1).withColumn("k", col("k").cast(Types.float32()));
        assertThat(row(integers.join(narrow, "k"))).containsExactly(1L << 25);
    }

    @Test
    void aFullJoinCannotKeepTwoKeysInOneColumn() {
        assertThatThrownBy(() -> Join.full("a", "a").to("x", "y"))
                .isInstanceOf(ArgumentException.class)
                .hasMessageContaining("twice");
    }

    @Test
    void theLongestQueriesRunAndLongerOnesAreRefused() {
        for (UnaryOperator<Query> step : List.<UnaryOperator<Query>>of(
                query -> query.withColumn("n", col("n").times(1)),
                query -> query.filter(col("n").ge(0)),
                query -> query.sort("n"),
                query -> query.sort("n").limit(2),
                query -> query.distinct(),
                query -> query.batches(2),
                query -> query.join(numbers(1), Join.full("n")))) {
            Query[] longest = {numbers(1)};
            assertThatThrownBy(() -> {
                        for (int steps = 0; steps < 1000; steps++) {
                            longest[0] = step.apply(longest[0]);
                        }
                    })
                    .hasMessageContaining("at most 1000 steps");
            assertThat(row(longest[0])).containsExactly(0L);
            assertThat(longest[0].explain()).contains("scan");
        }
    }

    @Test
    void aStepThatRunsOutOfMemoryLeavesNothing() {
        Query input = keyed(numbers(70_000), col("n"), "text", 7);
        for (Query query : List.of(
                input.sort(desc("text")),
                input.sort("text").limit(9000).batches(4000),
                input.groupBy("text").aggregate(list("n"), sum("n")),
                input.join(input, Join.full("text").where(col("n_right").gt(5))))) {
            int failures = 0;
            for (long limit = 100_000; limit < 12_000_000; limit *= 2) {
                for (long memory : new long[] {1 << 30, 1 << 20}) {
                    Allocator small = limited(limit);
                    QueryOptions options =
                            QueryOptions.defaults().withMemory(memory).withSpillFolder(folder);
                    try {
                        ExecutionContext.current()
                                .withAllocator(small)
                                .run(() -> query.with(options).toTable().close());
                    } catch (MemoryLimitException _) {
                        failures++;
                    }
                    assertThat(small.unclosed()).as("%s under %d", query, limit).isEmpty();
                }
            }
            assertThat(failures).isPositive();
        }
        assertThat(folder).isEmptyDirectory();
    }

    /// The rows, the sum of the left numbers and the sum of each pair's product, by a plain loop.
    private static List<Long> expected(Join.Kind kind, int copies, int nullEvery, boolean hasCondition) {
        boolean[] matched = new boolean[RIGHT_ROWS];
        long rows = 0;
        long lefts = 0;
        long products = 0;
        for (long n = 0; n < LEFT_ROWS; n++) {
            int partners = 0;
            for (long other = 3 * n * copies; other < Math.min(RIGHT_ROWS, (3 * n + 1) * copies); other++) {
                if (n % 7 != 0 && other % nullEvery != 0 && (!hasCondition || other % 5 > 1)) {
                    matched[(int) other] = true;
                    partners++;
                    products += n * other;
                }
            }
            int times = partners == 0 ? (kind.keepsLeft() ? 1 : 0) : kind == Join.Kind.ANTI ? 0 : partners;
            times = kind.onlyFilters() ? Math.min(1, times) : times;
            rows += times;
            lefts += times * n;
        }
        for (boolean met : matched) {
            rows += kind.keepsRight() && !met ? 1 : 0;
        }
        return List.of(rows, lefts, kind.onlyFilters() ? lefts : products);
    }

    /// Adds the key as a `text`, a `sparse` number or both, with some nulls.
    private static Query keyed(Query rows, Expression number, String form, int nullEvery) {
        Expression key = ifElse(rest(col("n"), nullEvery).eq(0), lit(null), number);
        Query both = rows.withColumn("text", key.cast(Types.string())).withColumn("sparse", key.times(1_000_003L));
        return form.equals("both") ? both : both.select("n", form);
    }

    private static Expression rest(Expression number, int divisor) {
        return number.minus(number.dividedBy(divisor).times(divisor));
    }

    private static Allocator limited(long bytes) {
        return Allocator.create(
                Allocator.Options.defaults().withLimit(bytes).withDebug(true).withCollect(false));
    }

    private static Query numbers(long count) {
        return Query.of(Table.of("n", Int64Array.of(LongStream.range(0, count).toArray())));
    }

    private static List<Object> row(Query query) {
        try (Table result = query.toTable()) {
            assertThat(result.rowCount()).isOne();
            return result.columns().stream().map(column -> column.getObject(0)).toList();
        }
    }
}
