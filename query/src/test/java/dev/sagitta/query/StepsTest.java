package dev.sagitta.query;

import static dev.sagitta.compute.Expressions.call;
import static dev.sagitta.compute.Expressions.col;
import static dev.sagitta.compute.Expressions.count;
import static dev.sagitta.compute.Expressions.desc;
import static dev.sagitta.compute.Expressions.list;
import static dev.sagitta.compute.Expressions.lit;
import static dev.sagitta.compute.Expressions.sum;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sagitta.array.Array;
import dev.sagitta.array.Float64Array;
import dev.sagitta.array.Int32Array;
import dev.sagitta.array.Int64Array;
import dev.sagitta.array.Scalar;
import dev.sagitta.array.StringArray;
import dev.sagitta.compute.Compute;
import dev.sagitta.compute.Expression;
import dev.sagitta.compute.Source;
import dev.sagitta.core.SagittaException;
import dev.sagitta.table.RecordBatch;
import dev.sagitta.table.Table;
import dev.sagitta.testing.RandomData;
import dev.sagitta.type.DataType;
import dev.sagitta.type.Schema;
import dev.sagitta.type.Types;
import java.lang.invoke.MethodHandles;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.assertj.core.api.Assertions;
import org.junit.jupiter.api.Test;

/// What each step means, and what it refuses.
class StepsTest {
    private final Table trips = Table.of(
            "vendor", StringArray.of("b", "a", null, "b", "a"),
            "fare", Float64Array.of(5.0, 1.5, 9.0, null, 2.5),
            "day", Int32Array.of(1, 2, 3, 4, 1));
    private final Query all = Query.of(trips);

    record Revenue(String vendor, double revenue, long count) {}

    @Test
    void groupsSortsAndGivesRecords() {
        Table top = all.filter(col("day").lt(9))
                .groupBy("vendor")
                .aggregate(sum("fare").as("revenue"), count())
                .sort(desc("revenue"))
                .limit(2)
                .toTable();
        assertThat(top.toRecords(Revenue.class, MethodHandles.lookup()))
                .containsExactly(new Revenue(null, 9, 1), new Revenue("b", 5, 2));
    }

    @Test
    void fewGroupsComeInOrderOfFirstAppearance() {
        Query query = all.groupBy("vendor")
                .aggregate(list("fare"), sum("fare").dividedBy(count()).as("each"));
        assertThat(query.schema().names()).containsExactly("vendor", "list(fare)", "each");
        assertThat(rows(query)).containsExactly("b|[5.0, null]|2.5|", "a|[1.5, 2.5]|2.0|", "null|[9.0]|9.0|");
    }

    @Test
    void everyAggregateGivesForAGroupWhatItGivesForItsRows() {
        Table input = Table.of("k", Int32Array.of(0, 1, 0, 0, 0, 0), "x", Int32Array.of(3, 50, 1, null, 3, 8));
        Array ofGroup = Int32Array.of(3, 1, null, 3, 8);
        String names = "sum sum_wrapping product mean min max min_max variance stddev skew kurtosis count "
                + "count_distinct first last first_last mode quantile tdigest approximate_median";
        for (String name : names.split(" ")) {
            Object grouped = Query.of(input)
                    .groupBy("k")
                    .aggregate(call(name, col("x")))
                    .toTable()
                    .column(1)
                    .getObject(0);
            Object whole = Compute.call(name, ofGroup) instanceof Array list
                    ? list.toList()
                    : ((Scalar) Compute.call(name, ofGroup)).value();
            if (whole instanceof Double number) {
                assertThat((Double) grouped).as(name).isCloseTo(number, Assertions.within(1e-12));
            } else {
                assertThat(grouped).as(name).isEqualTo(whole);
            }
        }
    }

    @Test
    void aggregatesOfNoRowsAreOneRow() {
        Query none = all.filter(lit(false));
        assertThat(rows(none.aggregate(count(), sum("fare")))).containsExactly("0.0|null|");
        assertThat(none.groupBy("day").aggregate(count()).count()).isZero();
    }

    @Test
    void keysOfEveryFlatTypeGroupAndJoin() {
        RandomData data = new RandomData(4);
        for (DataType flat : RandomData.flatTypes()) {
            for (DataType type :
                    List.of(flat, Types.dictionary(Types.int16(), flat), Types.runEndEncoded(Types.int32(), flat))) {
                List<Object> pool = data.values(flat, 6);
                Array keys = Array.from(
                        type, Stream.generate(() -> data.pick(pool)).limit(50).toList());
                Table input = Table.of("k", keys, "j", keys);
                Map<Object, Long> counts =
                        keys.toList().stream().collect(Collectors.groupingBy(StepsTest::asKey, Collectors.counting()));
                long pairs = counts.entrySet().stream()
                        .filter(each -> !each.getKey().equals("null"))
                        .mapToLong(each -> each.getValue() * each.getValue())
                        .sum();
                for (String[] by : new String[][] {{"k"}, {"k", "j"}}) {
                    assertThat(Query.of(input)
                                    .groupBy(by)
                                    .aggregate(count())
                                    .toTable()
                                    .column("count")
                                    .toList())
                            .as("%s", type)
                            .containsExactlyInAnyOrderElementsOf(counts.values());
                    assertThat(Query.of(input).join(input, by).count())
                            .as("%s", type)
                            .isEqualTo(pairs);
                }
            }
        }
    }

    @Test
    void keysThatAreZeroAndNullFormOneGroup() {
        Table input = Table.of(
                "a", Array.from(Types.uint8(), Collections.nCopies(33, 0)), "b", Array.nulls(Types.date32(), 33));
        assertThat(rows(Query.of(input).groupBy("a", "b").aggregate(count()))).containsExactly("0.0|null|33.0|");
    }

    @Test
    void stringKeysDoNotRunIntoEachOther() {
        Table input = Table.of(
                "a", StringArray.of("ab", "a", "", null, "ab"), "b", StringArray.of("", "b", "ab", "ab", null));
        assertThat(Query.of(input).distinct().count()).isEqualTo(5);
    }

    @Test
    void columnsOfAnyTypeComeThroughSortAndJoin() {
        for (int seed = 0; seed < 40; seed++) {
            RandomData data = new RandomData(seed);
            Table values = data.table(data.schema(3, 2), 60);
            Table input = Table.of(
                    "a",
                    values.column(0),
                    "b",
                    values.column(1),
                    "c",
                    values.column(2),
                    "n",
                    Int64Array.of(LongStream.range(0, 60).toArray()));
            Query query = Query.of(input).with(QueryOptions.defaults().withMemory(seed % 2 == 0 ? 1L << 30 : 1000));
            for (Query same : List.of(
                    query.sort(desc("n")), query.select("n").join(query, "n"), query.distinctOn(List.of("n")))) {
                assertThat(same.sort("n").select("a", "b", "c", "n").toTable().columns())
                        .as("seed %d", seed)
                        .isEqualTo(input.columns());
            }
        }
    }

    @Test
    void aJoinKeepsEachKeyOnceAndNamesClashesApart() {
        Table days = Table.of("number", Int64Array.of(1, 7), "fare", Float64Array.of(0.5, 0.25));
        Query full = all.drop("vendor")
                .join(
                        days,
                        Join.full("day")
                                .to("number")
                                .suffixes("_paid", "_due")
                                .where(col("fare_paid").gt(3)));
        assertThat(full.schema().names()).containsExactly("fare_paid", "day", "fare_due");
        assertThat(rows(full))
                .containsExactly(
                        "5.0|1.0|0.5|",
                        "1.5|2.0|null|",
                        "9.0|3.0|null|",
                        "null|4.0|null|",
                        "2.5|1.0|null|",
                        "null|7.0|0.25|");
    }

    @Test
    void distinctOnKeepsTheLatestRow() {
        assertThat(rows(all.distinctOn(List.of("vendor"), desc("day"))))
                .containsExactly("b|null|4.0|", "null|9.0|3.0|", "a|1.5|2.0|");
    }

    @Test
    void aUnionGoesByNameAndWidens() {
        Query more = Query.of(Table.of("day", Int64Array.of(1L << 40), "tip", Int32Array.of(1)));
        assertThat(rows(all.limit(1).union(more)))
                .containsExactly("b|5.0|1.0|null|", "null|null|" + (double) (1L << 40) + "|1.0|");
    }

    @Test
    void batchesHaveOneSize() {
        assertThat(all.union(all, all).batches(4).toTable().batches())
                .extracting(RecordBatch::rowCount)
                .containsExactly(4L, 4L, 4L, 3L);
    }

    @Test
    void explainShowsWhatIsReadAndThenWhatEachStepDid() {
        Query query = all.withColumn("unused", col("day").dividedBy(0))
                .filter(col("day").gt(1))
                .sort("fare")
                .select("fare")
                .limit(2);
        assertThat(query.explain()).isEqualTo("""
                limit 2
                └─ select the first 2 by fare
                   └─ filter greater(day, 1)
                      └─ scan a table of 5 rows: fare, day""");
        query.toTable().close();
        assertThat(query.explain()).containsPattern("filter greater\\(day, 1\\)  \\[3 rows, [\\d.]+ ms]");
    }

    @Test
    void aSourceIsToldWhatItMaySkip() {
        List<String> asked = new ArrayList<>();
        Query source = Query.of(new Source() {
            @Override
            public Schema schema() {
                return trips.schema();
            }

            @Override
            public Reading read(List<String> columns, List<Expression> conditions) {
                asked.add(columns + " " + conditions);
                return () -> null;
            }
        });
        source.rename("day", "d")
                .withColumn("twice", col("d").times(2))
                .filter(col("d").gt(1).and(col("twice").lt(9)))
                .count();
        source.limit(3).filter(col("day").gt(1)).count();
        source.join(source, Join.left("day"))
                .filter(col("fare").gt(1).and(col("fare_right").isNull()))
                .count();
        assertThat(asked)
                .containsExactly(
                        "[day] [greater(day, 1)]", "[day] []", "[fare, day] [greater(fare, 1)]", "[fare, day] []");
    }

    @Test
    void mistakesAreRefusedWhenTheQueryIsBuilt() {
        refuses(() -> all.filter(col("fair").gt(1)), "no column is named \"fair\"; there are vendor, fare, day");
        refuses(() -> all.groupBy("vendr"), "the nearest is vendor");
        refuses(() -> all.sort("Day"), "the nearest is day");
        refuses(() -> all.drop("fares"), "the nearest is fare");
        refuses(() -> all.join(trips, "dai"), "the nearest is day");
        refuses(() -> all.filter(col("day")), "must give booleans");
        refuses(() -> all.rename("day", "fare"), "two are named \"fare\"");
        refuses(() -> all.select(sum("fare")), "use it in aggregate");
        refuses(() -> all.groupBy("vendor").aggregate(col("fare")), "must be inside an aggregate");
        refuses(() -> all.aggregate(sum("vendor")), "sum(vendor): it takes numbers");
        refuses(() -> all.join(trips, Join.inner("day").to("vendor")), "cannot be compared");
        refuses(
                () -> all.union(all.select(col("day").as("vendor"))),
                "\"vendor\" is string in input 1 of the union, but int32 in input 2");
        Query exact = all.select(col("fare").cast(Types.decimal128(9, 2)).as("fare"));
        refuses(() -> all.join(exact, "fare"), "cannot be compared");
        refuses(() -> all.limit(-1), "negative");
    }

    @Test
    void aStreamIsReadOnce() {
        Query once = Query.of(trips.stream());
        assertThat(once.count()).isEqualTo(5);
        assertThatThrownBy(once::count).hasMessageContaining("only once");
    }

    private static Object asKey(Object value) {
        return value == null
                ? "null"
                : List.of(
                        value instanceof Double || value instanceof Float
                                ? (Object) (((Number) value).doubleValue() + 0.0)
                                : RandomData.comparable(value));
    }

    private static void refuses(Runnable building, String message) {
        assertThatThrownBy(building::run).isInstanceOf(SagittaException.class).hasMessageContaining(message);
    }

    private static List<String> rows(Query query) {
        return Twins.rows(query.toTable());
    }
}
