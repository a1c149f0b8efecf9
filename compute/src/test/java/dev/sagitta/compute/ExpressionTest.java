package dev.sagitta.compute;

import static dev.sagitta.compute.Expressions.call;
import static dev.sagitta.compute.Expressions.coalesce;
import static dev.sagitta.compute.Expressions.col;
import static dev.sagitta.compute.Expressions.ifElse;
import static dev.sagitta.compute.Expressions.lit;
import static dev.sagitta.compute.Expressions.when;
import static dev.sagitta.compute.Replay.assertFails;
import static dev.sagitta.compute.Replay.assertGives;
import static dev.sagitta.compute.Replay.list;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sagitta.array.Array;
import dev.sagitta.array.ChunkedArray;
import dev.sagitta.array.Int32Array;
import dev.sagitta.array.Int64Array;
import dev.sagitta.array.Scalar;
import dev.sagitta.core.Allocator;
import dev.sagitta.core.ArgumentException;
import dev.sagitta.core.ExecutionContext;
import dev.sagitta.core.TypeException;
import dev.sagitta.core.ValueException;
import dev.sagitta.table.Table;
import dev.sagitta.testing.RandomData;
import dev.sagitta.type.DataType;
import dev.sagitta.type.DictionaryType;
import dev.sagitta.type.Types;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ExpressionTest {
    private static final DictionaryType CITIES = Types.dictionary(Types.int8(), Types.string());

    private final Table table = Table.of(
            "a", Int32Array.of(6, 7, null, 9),
            "b", Int32Array.of(2, 0, 1, null),
            "city", Array.ofValues(CITIES, "Oslo", null, "Bern", "Oslo"),
            "nothing", Array.nulls(Types.nulls(), 4));

    @Test
    void indicesMasksAndPivotsAreCheckedAgainstTheRealRows() {
        Array order = Int32Array.of(3, 0, 1, 2);
        gives(call("take", col("a"), order), 9, 6, 7, null);
        gives(call("take", col("a"), List.of(1, 1, 0, 0)).plus(1), 8, 8, 7, 7);
        gives(call("scatter", col("a"), order), 7, null, 9, 6);
        gives(call("replace_with_mask", col("a"), List.of(false, false, true, false), 8), 6, 7, 8, 9);
        Expression around = call("take", col("b"), call("partition_nth_indices", col("b"), 1));
        assertThat(Compute.evaluate(table, around).toList().subList(0, 2)).isEqualTo(list(0, 1));
        assertFails(
                () -> Compute.evaluate(table, call("take", col("a"), List.of(0, 1))),
                ArgumentException.class,
                "2 rows");
        assertFails(
                () -> Compute.evaluate(table, call("partition_nth_indices", col("a"), 5)),
                ArgumentException.class,
                "from 0 to 4");
    }

    @Test
    void operatorsAndCallsCompose() {
        gives(col("a").plus(col("b")).times(2), 16, 14, null, null);
        gives(lit(10).minus(col("a")).negate(), -4, -3, null, -1);
        gives(col("a").dividedBy(2.0), 3.0, 3.5, null, 4.5);
        gives(call("round", col("a").dividedBy(4.0), 1, RoundMode.UP), 1.5, 1.8, null, 2.3);
        gives(col("a").between(7, 9), false, true, null, true);
        gives(col("a").gt(6).or(col("b").eq(1)), false, true, true, true);
        gives(col("a").isNull().not().and(col("b").isNotNull()), true, true, false, false);
        gives(coalesce(col("nothing"), col("a"), -1), 6, 7, -1, 9);
        gives(col("a").plus(null), null, null, null, null);
        gives(lit(1).plus(2), 3L, 3L, 3L, 3L);
        gives(col("city"), "Oslo", null, "Bern", "Oslo");
        gives(
                when(col("a").lt(7), "low").when(col("b").lt(1), col("city")).otherwise("rest"),
                "low",
                null,
                "rest",
                "rest");
    }

    @Test
    void functionsOfWholeColumnsTakePart() {
        gives(col("b").minus(call("mean", col("b"))), 1.0, -1.0, 0.0, null);
        gives(call("cumulative_sum", col("a").fillNull(0)).plus(1), 7, 14, 14, 23);
        assertFails(() -> Compute.evaluate(table, call("drop_null", col("a"))), ArgumentException.class, "3 rows");
    }

    @Test
    void aBranchFailsOnlyInTheRowsThatTakeIt() {
        Expression quotient = col("a").dividedBy(col("b"));
        gives(ifElse(col("b").ne(0), quotient, -1), 3, -1, null, null);
        gives(when(col("b").eq(0), -1).otherwise(quotient), 3, -1, null, null);
        gives(col("b").ne(0).and(quotient.gt(1)), true, false, null, null);
        assertFails(
                () -> Compute.evaluate(table, ifElse(col("a").gt(0), quotient, -1)),
                ValueException.class,
                "divide, row 1: 7 / 0");
    }

    @Test
    void aBranchThatFillsNullsFailsOnlyInItsRowsToo() {
        Expression quotient = lit(4).dividedBy(col("b").fillNull(0));
        gives(ifElse(col("b").ne(0), quotient, -1), 2, -1, 4, null);
        gives(ifElse(col("a").ne(7), ifElse(col("a").lt(9), quotient, -2), -1), 2, -1, null, -2);
        assertFails(
                () -> Compute.evaluate(table, ifElse(col("a").ne(7), quotient, -1)),
                ValueException.class,
                "divide, row 3: 4 / 0");
    }

    @Test
    void aConditionMattersOnlyWhereNoEarlierOneIsTrue() {
        Expression large = col("a").dividedBy(col("b")).gt(1);
        gives(when(col("b").eq(0), "none").when(large, "large").otherwise("rest"), "large", "none", "rest", "rest");
        assertFails(
                () -> Compute.evaluate(
                        table, when(col("b").eq(2), 1).when(large, 2).otherwise(3)),
                ValueException.class,
                "divide, row 1");
    }

    @Test
    void aFailureBehindManyChoicesIsNotTriedOnceForEachPath() {
        Table numbers = Table.of("n", Int64Array.of(LongStream.range(0, 100).toArray()));
        Expression chain = LongStream.range(0, 60)
                .mapToObj(n -> col("n").eq(n))
                .reduce(lit(1).dividedBy(col("n").minus(99)), (rest, test) -> ifElse(test, 0, rest));
        assertFails(() -> Compute.evaluate(numbers, chain), ValueException.class, "divide, row 99");
    }

    @Test
    void checkingTypesDoesNotDivideByTheCountOfNoRows() {
        gives(col("a").times(lit(30).dividedBy(call("count", col("a")))), 60L, 70L, null, 90L);
    }

    @Test
    void aColumnIsRefusedWhereOneValueBelongs() {
        for (Object many : List.of(List.of(1, 2), table.column("a"), table)) {
            assertFails(() -> Compute.evaluate(table, lit(many)), ArgumentException.class, "lit takes one value");
        }
        assertFails(
                () -> Compute.evaluate(table, call("round", col("a"), col("b"))),
                ArgumentException.class,
                "option ndigits: it takes an integer, not a column");
    }

    @Test
    void namesAndTypesAreCheckedBeforeAnyRow() {
        assertThat(col("a").times(1.5).type(table.schema())).isEqualTo(Types.float64());
        Expression failsOnData = call("sum", col("a").dividedBy(col("b")));
        assertFails(
                () -> Compute.project(table, failsOnData, col("city").plus(1)), TypeException.class, "add: ", "string");
        assertFails(() -> col("c").type(table.schema()), ArgumentException.class, "\"c\"", "a, b, city");
        assertFails(() -> call("roundd", col("a")), ArgumentException.class, "did you mean round?");
        assertFails(() -> call("sum", "a").type(table.schema()), ArgumentException.class, "col(\"name\")");
        assertFails(() -> Compute.filter(table, col("a")), TypeException.class, "booleans");
    }

    @Test
    void resultsAreNamed() {
        try (Table result = Compute.project(
                table, col("a"), col("a").plus(1).as("next"), col("city").eq("Bern"))) {
            assertThat(result.schema().names()).containsExactly("a", "next", "equal(city, \"Bern\")");
            assertThat(result.column("next").toList()).isEqualTo(list(7, 8, null, 10));
        }
        assertThat(Compute.filter(table.combine(), col("city").eq("Oslo"))
                        .column("a")
                        .toList())
                .isEqualTo(list(6, 9));
    }

    @Test
    void noIntermediateIsAsLargeAsAColumn() {
        Table large = Table.of("x", Int64Array.of(LongStream.range(0, 2_000_000).toArray()));
        Allocator small = Allocator.create(Allocator.Options.defaults().withLimit(8 << 20));
        Expression test = col("x").times(3).plus(col("x")).minus(1).gt(1000);
        try (ChunkedArray result = ExecutionContext.current()
                .withThreads(2)
                .withAllocator(small)
                .call(() -> Compute.evaluate(large, test))) {
            assertThat(Compute.sum(result).asLong()).isEqualTo(2_000_000 - 251);
        }
    }

    @Test
    void aPartThatReadsOneDictionaryRunsOnceForEachEntry() {
        Table many = Table.of(
                "city",
                Replay.repeated(table.column("city").combine()),
                "a",
                Replay.repeated(table.column("a").combine()));
        AtomicLong seen = new AtomicLong();
        try (Registration known = Compute.register("known", List.of(Types.string()), Types.bool(), arguments -> {
                    seen.addAndGet(arguments.getFirst().length());
                    return Compute.isValid(arguments.getFirst());
                });
                ChunkedArray result =
                        Compute.evaluate(many, known.call(col("city")).and(col("a").lt(9)))) {
            assertThat(result.slice(0, 4).toList()).isEqualTo(list(true, false, null, false));
            assertThat(seen).hasValue(3);
        }
    }

    @Test
    void sharedPartsAreComputedOnceAndDepthHasALimit() {
        Expression doubled = col("a").cast(Types.int64());
        Expression deep = col("a");
        for (int i = 0; i < 40; i++) {
            doubled = doubled.plus(doubled);
        }
        gives(doubled, 6L << 40, 7L << 40, null, 9L << 40);
        for (int i = 0; i < 499; i++) {
            deep = deep.plus(1);
        }
        gives(deep, 505, 506, null, 508);
        Expression tooDeep = deep.plus(1);
        assertFails(() -> Compute.evaluate(table, tooDeep), ArgumentException.class, "at most 500 deep");
    }

    @Test
    void aUsersFunctionGetsItsOwnTypesAndIsChecked() {
        List<DataType> doubles = List.of(Types.float64(), Types.float64());
        try (Registration mean = Compute.register("midpoint", doubles, Types.float64(), arguments -> {
                    try (Array sum = Compute.add(arguments.get(0), arguments.get(1))) {
                        return Compute.divide(sum, 2);
                    }
                });
                Registration _ = Compute.register("wrong", doubles, Types.string(), List::getFirst)) {
            gives(mean.call(col("a"), 1), 3.5, 4.0, null, 5.0);
            assertThat(Compute.call("midpoint", 1, 2)).isEqualTo(Scalar.of(1.5));
            assertFails(() -> Compute.call("midpoint", "x", 1), TypeException.class, "float64 and float64, not string");
            assertFails(() -> Compute.call("wrong", 1, 2), TypeException.class, "wrong: it gave 1 rows of float64");
            assertFails(
                    () -> Compute.register("add", doubles, Types.bool(), List::getFirst),
                    ArgumentException.class,
                    "already");
        }
        assertFails(() -> Compute.call("midpoint", 1, 2), ArgumentException.class, "no function");
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2, 3, 4, 5, 6, 7})
    void aRandomExpressionEqualsItsCallsOneByOne(int seed) {
        RandomData data = new RandomData(seed);
        Random random = data.random();
        int rows = seed == 0 ? 70_000 : 200;
        Supplier<List<Integer>> values =
                () -> Stream.generate(() -> random.nextInt(8) == 0 ? null : (Integer) random.nextInt(-5, 6))
                        .limit(rows)
                        .toList();
        Array plain = Array.from(Types.int32(), values.get());
        Table input = Table.of(
                "x", ChunkedArray.of(plain.slice(0, 77), plain.slice(77)),
                "y", Array.from(Types.dictionary(Types.int16(), Types.int32()), values.get()),
                "z", Array.from(Types.runEndEncoded(Types.int32(), Types.int32()), values.get()));
        for (int round = 0; round < (seed == 0 ? 4 : 40); round++) {
            Expression expression = call("add_wrapping", number(data, 3), col(data.pick(List.of("x", "y", "z"))));
            assertGives(
                    () -> Compute.evaluate(input, expression), ((ChunkedArray) oneByOne(expression, input)).toList());
        }
    }

    private static Object number(RandomData data, int depth) {
        if (depth == 0) {
            return data.pick(
                    List.of(col("x"), col("y"), col("y"), col("z"), Scalar.of(2), Scalar.of(Types.int32(), null)));
        }
        Object left = number(data, depth - 1);
        Object right = number(data, depth - 1);
        return data.random().nextInt(3) == 0
                ? ifElse(call("less", number(data, depth - 1), left), left, right)
                : call(data.pick(List.of("multiply_wrapping", "coalesce", "max_element_wise")), left, right);
    }

    private static Object oneByOne(Object part, Table input) {
        return switch (part) {
            case Expression.Column column -> Compute.dictionaryDecode(input.column(column.name()));
            case Expression.Call call ->
                Compute.call(
                        call.function(),
                        call.arguments().stream()
                                .map(argument -> oneByOne(argument, input))
                                .toArray());
            default -> part;
        };
    }

    private void gives(Expression expression, Object... expected) {
        assertGives(() -> Compute.evaluate(table, expression), list(expected));
    }
}
