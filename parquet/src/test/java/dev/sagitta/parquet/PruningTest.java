package dev.sagitta.parquet;

import static dev.sagitta.compute.Expressions.call;
import static dev.sagitta.compute.Expressions.col;
import static dev.sagitta.parquet.Samples.DEFAULTS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sagitta.array.ChunkedArray;
import dev.sagitta.array.Scalar;
import dev.sagitta.compute.Compute;
import dev.sagitta.compute.Expression;
import dev.sagitta.core.TypeException;
import dev.sagitta.core.ValueException;
import dev.sagitta.table.Table;
import dev.sagitta.testing.RandomData;
import dev.sagitta.type.BinaryType;
import dev.sagitta.type.BooleanType;
import dev.sagitta.type.DataType;
import dev.sagitta.type.DictionaryType;
import dev.sagitta.type.RunEndType;
import dev.sagitta.type.StringType;
import dev.sagitta.type.Types;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.time.temporal.Temporal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/// A pruned read equals a full read plus filter.
class PruningTest {
    private static final int ROWS = 240;
    private static final List<String> COMPARISONS =
            List.of("equal", "equal", "not_equal", "less", "less_equal", "greater", "greater_equal");
    private static final List<Object> ODD_NUMBERS = List.of(
            0,
            -1,
            3L,
            300,
            Long.MAX_VALUE,
            Long.MIN_VALUE,
            1L << 32,
            0.0,
            -0.0,
            0f,
            2.5,
            0.1f,
            Double.NaN,
            Double.POSITIVE_INFINITY,
            0x1p63,
            new BigDecimal("2.000"),
            new BigDecimal("-0.5"),
            BigInteger.TWO.pow(63));

    static Stream<DataType> types() {
        return Stream.concat(
                Samples.flatTypes().stream(),
                Stream.of(
                        Types.dictionary(Types.int8(), Types.string()),
                        Types.dictionary(Types.int32(), Types.float64()),
                        Types.dictionary(Types.uint16(), Types.decimal128(20, 2)),
                        Types.runEndEncoded(Types.int32(), Types.int64())));
    }

    @ParameterizedTest
    @MethodSource("types")
    void noConditionLosesARow(DataType type) {
        for (int seed = 0; seed < Samples.EFFORT; seed++) {
            RandomData data = new RandomData(type.toString().hashCode() + seed);
            List<Object> values = clustered(data, type);
            Table table = Table.of(
                    "id", Samples.ids(ROWS),
                    "x", data.chunked(type, values),
                    "nested", data.array(Types.list(Samples.anyType(data, 1)), ROWS));
            ParquetWriteOptions options = DEFAULTS.withEncoding(data.pick(List.of(ParquetEncoding.values())))
                    .withRowGroupRows(data.pick(List.of(60L, 120L)))
                    .withPageRows(data.pick(List.of(5, 20)));
            byte[] bytes = ParquetWriter.toBytes(
                    table, type instanceof BooleanType ? options : options.withBloomFilters("x", "id"));
            ParquetFile file = ParquetFile.open(
                    bytes, ParquetReadOptions.defaults().withBatchBytes(data.pick(List.of(1000L, 1L << 20))));
            Table full = file.toTable();
            Stream.generate(() -> condition(data, type, values, data.random().nextInt(3)))
                    .filter(condition -> applies(condition, full))
                    .limit(15)
                    .forEach(condition -> assertLosesNoRow(data, file, full, condition));
        }
    }

    @Test
    void theOtherColumnsStayInStepWhenOnlyAFewScatteredRowsPass() {
        RandomData data = new RandomData(1);
        int rows = 3000;
        Table table = Table.of(
                "id", Samples.ids(rows),
                "x", Samples.column(Types.int32(), rows, row -> row * 7919 % 499),
                "text", data.array(Types.string(), rows),
                "nested", data.array(Types.list(Types.map(Types.string(), Types.int32())), rows));
        for (int pageRows : new int[] {40, 1000}) {
            ParquetFile file = ParquetFile.open(
                    ParquetWriter.toBytes(table, DEFAULTS.withPageRows(pageRows)),
                    ParquetReadOptions.defaults().withBatchBytes(100_000));
            for (int wanted : new int[] {0, 250, 498}) {
                Expression condition = col("x").plus(1).eq(wanted + 1);
                assertThat(Samples.given(file, List.of("id"), condition).rowCount())
                        .isLessThan(rows / 10);
                assertLosesNoRow(data, file, table, condition);
                assertLosesNoRow(
                        data,
                        file,
                        table,
                        condition.and(col("id").lt(700).or(col("id").gt(2000))));
            }
        }
    }

    @Test
    void aConditionThatFailsSkipsNothing() {
        ParquetFile file = ParquetFile.open(ParquetWriter.toBytes(
                Table.of("id", Samples.ids(200), "x", Samples.column(Types.int32(), 200, _ -> 1)), DEFAULTS));
        for (Expression condition : List.of(
                col("x").eq("text"),
                col("x").dividedBy(0).cast(Types.int8()).eq(5),
                col("nothing").eq(1))) {
            assertThat(Samples.given(file, List.of("id"), condition).rowCount())
                    .as("%s", condition)
                    .isEqualTo(200);
        }
    }

    private static void assertLosesNoRow(RandomData data, ParquetFile file, Table full, Expression condition) {
        Table expected = Compute.filter(full, condition);
        List<String> columns = data.random().nextBoolean() ? full.schema().names() : List.of("id");
        Samples.assertNoLeak(data, () -> {
            try (Table given = Samples.given(file, columns, condition);
                    ChunkedArray ids = given.column("id");
                    Table rows = Compute.take(full, ids);
                    Table chosen = rows.select(columns.toArray(String[]::new));
                    Table passing = Compute.filter(rows, condition);
                    ChunkedArray found = passing.column("id");
                    ChunkedArray wanted = expected.column("id")) {
                assertThat(found.toList()).as("%s", condition).isEqualTo(wanted.toList());
                Samples.assertSameValues(given, chosen);
            }
        });
    }

    private static boolean applies(Expression condition, Table table) {
        try (ChunkedArray _ = Compute.evaluate(table, condition)) {
            return true;
        } catch (TypeException | ValueException _) {
            return false;
        }
    }

    /// Stretches of one to three values, so that pages differ in their bounds, nulls and NaNs.
    private static List<Object> clustered(RandomData data, DataType type) {
        List<Object> values = new ArrayList<>();
        while (values.size() < ROWS) {
            List<Object> few = Stream.generate(() -> data.random().nextInt(5) == 0 ? null : value(data, type))
                    .limit(1 + data.random().nextInt(3))
                    .toList();
            Stream.generate(() -> data.pick(few))
                    .limit(data.random().nextInt(40))
                    .forEach(values::add);
        }
        return values.subList(0, ROWS);
    }

    private static Object value(RandomData data, DataType type) {
        Object value = data.value(type);
        boolean odd = data.random().nextInt(3) == 0;
        double special = data.pick(List.of(0.0, -0.0, Double.NaN, Double.NaN, 2.5, Double.NEGATIVE_INFINITY));
        return switch (value) {
            case Double _ when odd -> special;
            case Float _ when odd -> (float) special;
            case String text
            when odd && type instanceof StringType ->
                data.pick(List.of("é", "\uD7FF", "\uDBFF\uDFFF", "a")).repeat(70) + text;
            case byte[] bytes
            when odd && type instanceof BinaryType -> {
                byte[] longer = new byte[70 + bytes.length];
                Arrays.fill(longer, 0, 70, (byte) data.random().nextInt(-2, 1));
                System.arraycopy(bytes, 0, longer, 70, bytes.length);
                yield longer;
            }
            case null, default -> value;
        };
    }

    private static Expression condition(RandomData data, DataType type, List<Object> values, int depth) {
        Supplier<Expression> inner = () -> condition(data, type, values, depth - 1);
        Supplier<Object> constant = () -> constant(data, type, values);
        return switch (depth == 0 ? 4 + data.random().nextInt(9) : data.random().nextInt(4)) {
            case 0, 1 -> inner.get().not();
            case 2 -> call(data.pick(List.of("and", "and_kleene", "or", "or_kleene")), inner.get(), inner.get());
            case 3 -> inner.get().or(col("id").eq(data.random().nextInt(ROWS)));
            case 4 -> call(data.pick(List.of("is_null", "is_valid", "is_nan")), col("x"));
            case 5 ->
                data.pick(List.of(
                        col("x").eq(true), col("x").isNull(), col("nested").isNull()));
            case 6, 7 -> col("x").isIn(Arrays.asList(constant.get(), constant.get()));
            case 8 -> call(data.pick(COMPARISONS), constant.get(), col("x"));
            default -> call(data.pick(COMPARISONS), col("x"), constant.get());
        };
    }

    /// Mostly a value of the column, as it is or as a near one of another type.
    private static Object constant(RandomData data, DataType type, List<Object> values) {
        Object value = data.random().nextInt(5) == 0 ? value(data, type) : data.pick(values);
        return switch (data.random().nextInt(6)) {
            case 0 -> type instanceof RunEndType || type instanceof DictionaryType ? value : Scalar.of(type, value);
            case 1 -> value instanceof Number ? data.pick(ODD_NUMBERS) : value;
            case 2 ->
                switch (value) {
                    case Number number ->
                        data.<Object>pick(List.of(number.doubleValue(), number.floatValue(), number.longValue()));
                    case LocalDate date ->
                        date.atStartOfDay().plusNanos(data.random().nextInt(2));
                    case Temporal time -> data.pick(List.of(time.plus(1, ChronoUnit.NANOS), time.toString()));
                    case Duration span -> span.minusNanos(1);
                    case null, default -> value;
                };
            default -> value;
        };
    }
}
