package dev.sagitta.core.internal.text;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sagitta.array.Array;
import dev.sagitta.array.BooleanArray;
import dev.sagitta.array.ChunkedArray;
import dev.sagitta.array.Float16Array;
import dev.sagitta.array.Float32Array;
import dev.sagitta.array.Float64Array;
import dev.sagitta.array.Int32Array;
import dev.sagitta.array.Int64Array;
import dev.sagitta.array.ListArray;
import dev.sagitta.array.Scalar;
import dev.sagitta.array.StringArray;
import dev.sagitta.array.TimestampWithOffsetArray;
import dev.sagitta.array.UInt64Array;
import dev.sagitta.array.UuidArray;
import dev.sagitta.core.ValueException;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.table.RecordBatch;
import dev.sagitta.table.Table;
import dev.sagitta.testing.Leaks;
import dev.sagitta.testing.RandomData;
import dev.sagitta.type.DataType;
import dev.sagitta.type.Field;
import dev.sagitta.type.Metadata;
import dev.sagitta.type.Schema;
import dev.sagitta.type.TimeUnit;
import dev.sagitta.type.Types;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class PreviewsTest {
    @Test
    void alignsNumbersRightAndWideTextByItsWidth() {
        Table table = Table.of(
                "city", StringArray.of("北京", "Zürich", null),
                "n", Int32Array.of(1, null, -123456),
                "ok", BooleanArray.of(true, false, null));
        String expected = """
                city   |       n | ok
                string |   int32 | bool
                -------+---------+------
                北京   |       1 | true
                Zürich |    null | false
                null   | -123456 | null
                3 rows, 3 columns""";
        assertThat(table).hasToString(expected);
        assertThat(table.combine()).hasToString(expected);
    }

    @Test
    void quotesOnlyStringsThatCouldBeMisread() {
        assertThat(cells(StringArray.of("null", null, "", " a", "a|b", "\"a\"", "a\\n", "a\n", "nil!")))
                .containsExactly(
                        "\"null\"", "null", "\"\"", "\" a\"", "\"a|b\"", "\"\\\"a\\\"\"", "a\\n", "\"a\\n\"", "nil!");
    }

    @Test
    void anyCharacterAtAnyPlaceIsEscapedAsOnItsOwn() {
        List<String> texts = new ArrayList<>();
        for (char unit = 0; unit < 0x100; unit++) {
            for (int place = 0; place < 18; place++) {
                texts.add("x".repeat(place) + unit + "y".repeat(place % 4));
            }
        }
        assertThat(cells(Array.from(Types.string(), texts)))
                .isEqualTo(texts.stream().map(Escapes::cell).toList());
    }

    @Test
    void keepsControlCharactersOffTheTerminal() {
        String nasty = "\033[2J\u009b\u202e\r\177";
        Field inner = Field.of(nasty, Types.string()).withMetadata(Metadata.of(nasty, nasty));
        Schema schema = Schema.of(inner, Field.of(nasty, Types.struct(inner))).withMetadata(Metadata.of(nasty, nasty));
        Table table = Table.fromRows(schema, List.of(List.of(nasty, List.of(nasty))));
        for (Object shown :
                List.of(table, schema, table.column(1), Scalar.of(nasty), new ValueException(nasty).at(nasty))) {
            assertThat(shown.toString()).matches("[ -~\n]*").contains("\\u001b[2J\\u009b\\u202e\\r");
        }
    }

    @Test
    void writesNumbersPlainly() {
        assertThat(cells(Float64Array.of(0.1 + 0.2, -0.0, 12345678.0, 1.25e-5, 1e300, Double.NaN, -671.32, 5e14)))
                .containsExactly(
                        "0.30000000000000004",
                        "-0.0",
                        "12345678.0",
                        "0.0000125",
                        "1.0E300",
                        "NaN",
                        "-671.32",
                        "500000000000000.0");
        assertThat(cells(Float16Array.of(0.1, 65504, -1.5))).containsExactly("0.1", "65504.0", "-1.5");
        assertThat(Array.ofValues(Types.decimal(76, 0), BigInteger.TEN.pow(75)).toString())
                .endsWith("0".repeat(75) + "]");
        assertThat(cells(Float32Array.of(0.1f))).containsExactly("0.1");
        assertThat(cells(Int64Array.of(Long.MIN_VALUE, Long.MAX_VALUE, 0L)))
                .containsExactly("-9223372036854775808", "9223372036854775807", "0");
        assertThat(cells(UInt64Array.of(new BigInteger("18446744073709551615"))))
                .containsExactly("18446744073709551615");
        assertThat(cells(Array.ofValues(Types.decimal(10, 9), new BigDecimal("1E-9"))))
                .containsExactly("0.000000001");
    }

    @Test
    void integersOfEveryLengthPrintAsJavaPrintsThem() {
        Random random = new Random(1);
        long[] values = LongStream.concat(
                        LongStream.iterate(1, power -> power * 10)
                                .limit(19)
                                .flatMap(power -> LongStream.of(power - 1, power, -power)),
                        LongStream.generate(() -> random.nextLong() >> random.nextInt(64))
                                .limit(50_000))
                .toArray();
        assertThat(cells(Int64Array.of(values)))
                .isEqualTo(LongStream.of(values).mapToObj(Long::toString).toList());
    }

    @Test
    void everyDoubleReadsBackFromItsText() {
        Random random = new Random(1);
        double[] values = new double[5000];
        Arrays.setAll(values, i -> (random.nextLong() >> random.nextInt(64)) / Math.pow(10, random.nextInt(12)));
        assertThat(cells(Float64Array.of(values)).stream()
                        .mapToDouble(Double::parseDouble)
                        .toArray())
                .isEqualTo(values);
    }

    @Test
    void writesTimesInTheirZoneOrElseAsTheirCount() {
        Instant summer = Instant.parse("2024-07-01T10:00:00.250Z");
        assertThat(cells(Array.ofValues(Types.timestamp(TimeUnit.MILLISECOND, "Europe/Paris"), summer)))
                .containsExactly("2024-07-01 12:00:00.250+02:00");
        assertThat(cells(Array.ofValues(Types.timestamp(TimeUnit.MILLISECOND, "Mars/Olympus"), summer)))
                .containsExactly("2024-07-01 10:00:00.250Z");
        assertThat(cells(Array.ofValues(Types.timestamp(TimeUnit.NANOSECOND), -1, Long.MIN_VALUE)))
                .containsExactly("1969-12-31 23:59:59.999999999", "1677-09-21 00:12:43.145224192");
        assertThat(cells(Array.ofValues(Types.timestamp(TimeUnit.SECOND, "UTC"), Long.MAX_VALUE)))
                .containsExactly("9223372036854775807");
        assertThat(cells(Array.ofValues(Types.time(TimeUnit.SECOND), 61, 86_400)))
                .containsExactly("00:01:01", "86400");
        assertThat(cells(Array.ofValues(Types.date64(), 86_400_000, 1)))
                .containsExactly("1970-01-02", "1970-01-01 00:00:00.001");
    }

    @Test
    void writesNestedValuesAndExtensions() {
        DataType type = Types.struct(
                Field.of("tags", Types.list(Types.dictionary(Types.int8(), Types.string()))),
                Field.of("by", Types.map(Types.int32(), Types.binary())));
        assertThat(cells(Array.ofValues(type, List.of(Arrays.asList("a", null), Map.of(7, new byte[] {1, -1})))))
                .containsExactly("{tags: [\"a\", null], by: {7: 0x01ff}}");
        assertThat(cells(UuidArray.of(new UUID(1, 2)))).containsExactly("00000000-0000-0001-0000-000000000002");
        assertThat(cells(TimestampWithOffsetArray.of(TimeUnit.SECOND, OffsetDateTime.parse("2024-01-02T03:04+05:30"))))
                .containsExactly("2024-01-02 03:04:00+05:30");
    }

    @Test
    void showsTheEndsOfALongColumn() {
        assertThat(Int32Array.of(22, null)).hasToString("int32 [22, null]");
        assertThat(Int32Array.of(IntStream.range(0, 1000).toArray()).toString())
                .startsWith("int32 [0, 1, ")
                .contains(", 9, ..., 990, ")
                .endsWith(", 999] (1,000 rows)");
    }

    @Test
    void cutsCellsAndColumnsWhateverTheirSize() {
        Array vast = ListArray.ofFixedSize(Integer.MAX_VALUE, Array.nulls(Types.nulls(), Integer.MAX_VALUE * 1000L));
        Table table = Table.of("a", vast, "b", vast, "c", vast, "d", vast, "e", vast);
        assertThat(table.toString())
                .contains("[null, null, null, null, null, null, ... | ")
                .endsWith("1,000 rows, 5 columns; not shown: d, e")
                .hasLineCount(25);
        assertThat(StringArray.of("e" + "\u0301".repeat(1_000_000)).toString())
                .hasSizeLessThan(1000)
                .endsWith("...]");
    }

    @Test
    void closedDataSaysSo() {
        Table table = Table.of("n", Int32Array.of(1));
        ChunkedArray column = table.column(0);
        table.close();
        assertThat(table).hasToString("1 row, 1 column (closed)");
        assertThat(column).hasToString("int32 (closed)");
    }

    @Test
    void anyTablePrintsInLinesThatAgreeAndLeaksNothing() {
        for (int seed = 0; seed < 200; seed++) {
            RandomData random = new RandomData(seed);
            Leaks.assertNone(() -> {
                try (Table table = random.table(random.schema(3, 2), 25);
                        RecordBatch copy = table.combine()) {
                    assertThat(table).hasToString(copy.toString());
                    assertThat(table.toString()).hasLineCount(25);
                }
            });
        }
    }

    private static List<String> cells(Array array) {
        try (Scope scope = Scope.open()) {
            ValueFormat format = ValueFormats.cells(scope.pin(array));
            return LongStream.range(0, array.length())
                    .mapToObj(row -> format.text(row, Cells.WHOLE))
                    .toList();
        }
    }
}
