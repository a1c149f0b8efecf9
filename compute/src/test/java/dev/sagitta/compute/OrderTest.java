package dev.sagitta.compute;

import static dev.sagitta.compute.Replay.assertFails;
import static dev.sagitta.compute.Replay.assertGives;
import static dev.sagitta.compute.Replay.list;
import static dev.sagitta.compute.Replay.same;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sagitta.array.Array;
import dev.sagitta.array.ChunkedArray;
import dev.sagitta.array.Float64Array;
import dev.sagitta.array.Int32Array;
import dev.sagitta.array.StringArray;
import dev.sagitta.core.ArgumentException;
import dev.sagitta.core.SagittaException;
import dev.sagitta.core.TypeException;
import dev.sagitta.table.Table;
import dev.sagitta.testing.Leaks;
import dev.sagitta.testing.RandomData;
import dev.sagitta.type.DataType;
import dev.sagitta.type.Types;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class OrderTest {
    private static final Random RANDOM = new Random(1);

    @ParameterizedTest
    @MethodSource("dev.sagitta.compute.AggregateTest#orderedTypes")
    void everyTypeSortsAsJavasStableSortDoes(DataType type) {
        RandomData data = new RandomData(1);
        List<Object> values = data.values(type, 700);
        ChunkedArray column = data.chunked(type, values);

        for (SortOrder order : SortOrder.values()) {
            List<Long> expected = stableOrder(values, order);
            assertThat(rows(same(() -> Compute.sortIndices(column, order)))).isEqualTo(expected);
            assertThat(rows(same(() -> Compute.selectK(column, 2, order)))).isEqualTo(expected.subList(0, 2));
        }
        Leaks.assertNone(() -> Compute.sort(column).close());
    }

    static Stream<List<Object>> largeColumns() {
        return Stream.<IntFunction<Object>>of(
                        row -> (long) row,
                        row -> -3L * row,
                        row -> (long) row / 3 - (row == Replay.MANY_ROWS - 1 ? 9 : 0),
                        row -> -(long) row / 3,
                        _ -> 7L,
                        row -> row % 1000 == 0 ? RANDOM.nextLong() : RANDOM.nextLong(3),
                        row -> row % 9 == 0 ? null : RANDOM.nextLong(1L << 40) + (row == 1 ? Long.MIN_VALUE : 0),
                        row -> row % 9 == 0 ? Double.NaN : (double) (float) RANDOM.nextGaussian(),
                        _ -> "https://example.org/a/long/path/" + RANDOM.nextInt(50_000),
                        _ -> RANDOM.nextInt(4) + "-".repeat(60 + RANDOM.nextInt(2)) + RANDOM.nextInt(9),
                        _ -> "a\0\0\0".repeat(RANDOM.nextInt(6)) + "\0".repeat(RANDOM.nextInt(9)))
                .map(value ->
                        IntStream.range(0, Replay.MANY_ROWS).mapToObj(value).toList());
    }

    @ParameterizedTest(name = "{index}")
    @MethodSource("largeColumns")
    void largeColumnsOfAnyShapeSortStably(List<Object> values) {
        DataType type = values.get(1) instanceof String
                ? Types.string()
                : values.get(1) instanceof Long ? Types.int64() : Types.float64();
        Array array = Array.from(type, values);
        List<Long> expected = stableOrder(values, SortOrder.ASCENDING);
        Long[] dense = new Long[values.size()];
        long rank = 0;
        for (int place = 0; place < dense.length; place++) {
            int row = expected.get(place).intValue();
            rank += place > 0
                            && Objects.equals(
                                    values.get(row),
                                    values.get(expected.get(place - 1).intValue()))
                    ? 0
                    : 1;
            dense[row] = rank;
        }

        assertThat(rows(same(() -> Compute.sortIndices(array))).equals(expected))
                .isTrue();
        assertThat(rows(same(() -> Compute.selectK(array, 50, SortOrder.ASCENDING))))
                .isEqualTo(expected.subList(0, 50));
        assertThat(rows(same(() -> Compute.rank(array, SortOrder.ASCENDING, Tiebreaker.DENSE)))
                        .equals(List.of(dense)))
                .isTrue();
    }

    @Test
    void eachKeyHasItsOwnDirectionAndPlaceForNulls() {
        Table trips = Table.of(
                "vendor", StringArray.of("b", "a", null, "a", "a"), "fare", Float64Array.of(1.0, 2.0, 3.0, null, 4.0));

        Table sorted =
                Compute.sort(trips, SortKey.asc("vendor"), SortKey.desc("fare").nullsFirst());

        assertThat(sorted.schema()).isEqualTo(trips.schema());
        assertThat(sorted.column("fare").toList()).isEqualTo(list(null, 4.0, 2.0, 1.0, 3.0));
        assertThat(Compute.topK(trips, 2, SortKey.desc("fare")).column("vendor").toList())
                .isEqualTo(list("a", null));
    }

    @Test
    void topKGivesTheGreatestAndNeverMoreThanThereAre() {
        Int32Array values = Int32Array.of(2, null, 9, 5);

        assertGives(() -> Compute.topK(values, 2), list(9, 5));
        assertGives(() -> Compute.topK(values, Long.MAX_VALUE), list(9, 5, 2, null));
        assertGives(() -> Compute.topK(values, 0), list());
    }

    @Test
    void mistakesAreNamed() {
        Array lists = Array.ofValues(Types.list(Types.int8()), List.of());
        Table table = Table.of("fare", Int32Array.of(1), "stops", lists);
        Array numbers = Int32Array.of(1, 2);

        assertFails(() -> Compute.sort(table, SortKey.asc("fair")), SagittaException.class, "sort", "fair");
        assertFails(() -> Compute.sort(table, SortKey.asc("stops")), TypeException.class, "stops", "not list<int8>");
        assertFails(() -> Compute.topK(numbers, -1), ArgumentException.class, "option k", "not -1");
        assertFails(() -> Compute.partitionNthIndices(numbers, 3), ArgumentException.class, "from 0 to 2, not 3");
        assertFails(() -> Compute.winsorize(numbers, 0.9, 0.1), ArgumentException.class, "the lower first");
    }

    private static List<Long> stableOrder(List<Object> values, SortOrder order) {
        Comparator<Object> natural = (a, b) -> a instanceof Long x ? x.compareTo((Long) b) : NaiveOrder.compare(a, b);
        Comparator<Object> directed = order == SortOrder.ASCENDING ? natural : natural.reversed();
        Comparator<Object> nanLast = Comparator.comparing(NaiveOrder::isNaN)
                .thenComparing((a, b) -> NaiveOrder.isNaN(a) ? 0 : directed.compare(a, b));
        return IntStream.range(0, values.size())
                .boxed()
                .sorted(Comparator.comparing(values::get, Comparator.nullsLast(nanLast)))
                .map(Long::valueOf)
                .toList();
    }

    private static List<Long> rows(Array indices) {
        return indices.toList().stream().map(row -> ((Number) row).longValue()).toList();
    }
}
