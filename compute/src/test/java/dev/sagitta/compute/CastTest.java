package dev.sagitta.compute;

import static dev.sagitta.compute.Replay.assertFails;
import static dev.sagitta.compute.Replay.assertGives;
import static dev.sagitta.compute.Replay.list;
import static dev.sagitta.compute.Replay.same;
import static dev.sagitta.type.TimeUnit.MILLISECOND;
import static dev.sagitta.type.TimeUnit.NANOSECOND;
import static dev.sagitta.type.TimeUnit.SECOND;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sagitta.array.Array;
import dev.sagitta.array.ChunkedArray;
import dev.sagitta.array.Float64Array;
import dev.sagitta.array.Int32Array;
import dev.sagitta.array.Int64Array;
import dev.sagitta.array.Int8Array;
import dev.sagitta.array.Scalar;
import dev.sagitta.array.StringArray;
import dev.sagitta.core.TypeException;
import dev.sagitta.core.ValueException;
import dev.sagitta.table.RecordBatch;
import dev.sagitta.table.Table;
import dev.sagitta.testing.Leaks;
import dev.sagitta.type.DataType;
import dev.sagitta.type.Field;
import dev.sagitta.type.Schema;
import dev.sagitta.type.Types;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class CastTest {
    private static final String SHORT_TEXT = "01234567890123456789012345678900...---+e ,/:é";
    private static final Option UNSAFE = Option.of("safe", false);

    @Test
    void aFailureNamesTheRowAndTheValue() {
        assertRefused(Int32Array.of(1, 300), Types.int8(), "cast, row 1: 300 ", "int8");
        assertRefused(Float64Array.of(1, 2.5), Types.int64(), "row 1: 2.5 ");
        assertRefused(Float64Array.of(1e300), Types.float32(), "row 0: 1.0E300 ");
        assertRefused(StringArray.of("1", null, "x"), Types.int32(), "row 2: x is not a whole number");
        assertRefused(StringArray.of("1.005"), Types.decimal(9, 2), "1.005 has more decimals than");
        assertRefused(StringArray.of("2023-02-29"), Types.date32(), "does not exist");
        assertRefused(StringArray.of("2024-01-01T00:00Z"), Types.timestamp(SECOND), "needs a timestamp with a zone");
        assertRefused(StringArray.of("2024-01-01"), Types.timestamp(SECOND, "UTC"), "assume_timezone");
        assertFails(() -> Compute.cast(Scalar.of(true), Types.date32()), TypeException.class, "no cast from bool");
    }

    @Test
    void rowsCountAcrossChunksAndThreads() {
        Array good = Replay.repeated(StringArray.of("1", null, "22"));
        ChunkedArray column = ChunkedArray.of(good, Array.concat(List.of(good, StringArray.of("x"), good)));
        assertFails(() -> Compute.cast(column, Types.int8()), ValueException.class, "row " + 2 * good.length() + ":");
    }

    @Test
    void anUnsafeCastWrapsAndTruncates() {
        assertCasts(Int32Array.of(300, -1), Types.int8(), list((byte) 44, (byte) -1), UNSAFE);
        Array reals = Replay.repeated(Float64Array.of(2.9, -2.9, 1e30, Double.NaN));
        assertThat(same(() -> Compute.cast(reals, Types.int32(), UNSAFE)))
                .isEqualTo(Replay.repeated(Int32Array.of(2, -2, Integer.MAX_VALUE, 0)));
        Array before1970 = Compute.cast(Int64Array.of(-1L), Types.timestamp(MILLISECOND));
        assertGives(
                () -> Compute.cast(before1970, Types.timestamp(SECOND), UNSAFE),
                list(LocalDateTime.parse("1969-12-31T23:59:59")));
        assertGives(() -> Compute.cast(before1970, Types.date32()), list(LocalDate.of(1969, 12, 31)));
    }

    @Test
    void textAtTheEdgesOfItsType() {
        assertRefused(StringArray.of("0001-01-01T00:00:00"), Types.timestamp(NANOSECOND), "is out of range");
        assertCasts(StringArray.of("10E-617"), Types.float64(), list(0.0));
        assertCasts(StringArray.of("-1e3"), Types.decimal(38, 6), list(new BigDecimal("-1000.000000")));
        Array ends = Compute.cast(Int64Array.of(Long.MIN_VALUE, Long.MAX_VALUE), Types.timestamp(NANOSECOND));
        assertThat(Compute.cast(Compute.cast(ends, Types.string()), ends.type()))
                .isEqualTo(ends);
    }

    @Test
    void textAsPeopleTypeItIsReadOrRefused() {
        assertCasts(StringArray.of(" 12 ", "+12", "012", "12\r"), Types.int32(), list(12, 12, 12, 12));
        assertCasts(StringArray.of(".5", "5E-1", "+0.50"), Types.float64(), list(0.5, 0.5, 0.5));
        for (String unclear : List.of("1,234", "1 234", "$5", "5%", "(5)", "", "1.2.3")) {
            assertRefused(StringArray.of(unclear), Types.float64(), "is not a number such as 1234.5");
        }
        for (String offset : List.of("+24:00", "+0160", "+01-30", "*0130", "+01:3x", "+1:30")) {
            assertRefused(StringArray.of("2024-01-01 00:00" + offset), Types.timestamp(SECOND, "UTC"), offset);
        }
        assertRefused(StringArray.of("01/02/2024"), Types.date32(), "strptime reads other forms");
    }

    @Test
    void numbersOfEveryLengthAreReadAsJavaReadsThem() {
        Random random = new Random(3);
        String[] texts = new String[20_000];
        Arrays.setAll(texts, _ -> {
            String point = random.nextInt(8) == 0 ? "" : "." + digits(random, random.nextInt(22));
            String exponent = random.nextInt(6) == 0 ? "e" + random.nextInt(-330, 290) : "";
            return (random.nextBoolean() ? "-" : "")
                    + digits(random, 1 + random.nextInt(1 << random.nextInt(5)))
                    + point
                    + exponent;
        });
        StringArray text = StringArray.of(texts);
        assertGives(
                () -> Compute.cast(text, Types.float64()),
                Stream.of(texts).map(Double::valueOf).toList());
        assertGives(
                () -> Compute.cast(text, Types.float32(), UNSAFE),
                Stream.of(texts).map(Float::valueOf).toList());
    }

    @Test
    void anyShortTextAmongShortNumbersIsReadAsItIsAlone() {
        Random random = new Random(4);
        for (DataType type : List.of(Types.int32(), Types.int64(), Types.float32(), Types.float64())) {
            String[] texts = Collections.nCopies(80, "1").toArray(String[]::new);
            for (int round = 0; round < 1500; round++) {
                int row = random.nextInt(Long.SIZE);
                texts[row] = random.ints(random.nextInt(10), 0, SHORT_TEXT.length())
                        .mapToObj(at -> SHORT_TEXT.substring(at, at + 1))
                        .collect(Collectors.joining());
                DataType layout = List.of(Types.string(), Types.largeString(), Types.stringView())
                        .get(round % 3);
                assertThat(outcome(Compute.cast(StringArray.of(texts), layout), row, type))
                        .isEqualTo(outcome(StringArray.of(texts[row]), 0, type));
                texts[row] = "1";
            }
        }
    }

    @Test
    void oneWrongByteAnywhereInANumberIsRefused() {
        for (String number : List.of("1.5", "123.45", "1234567.1", "12.345678901234", "0.123456789012345678")) {
            for (int at = 1; at < number.length(); at++) {
                for (String wrong : List.of("/", ":", "..", "é", "-", "\0")) {
                    String[] texts = Collections.nCopies(200, number).toArray(String[]::new);
                    texts[at] = number.substring(0, at) + wrong + number.substring(at + 1);
                    assertRefused(StringArray.of(texts), Types.float64(), "row " + at + ":");
                }
            }
        }
    }

    @Test
    void everyValueSurvivesTheWayThroughText() {
        Random random = new Random(2);
        Array bits =
                Int64Array.of(random.longs(5000).map(value -> value >> value).toArray());
        Array doubles = Float64Array.of(random.longs(5000)
                .mapToDouble(Double::longBitsToDouble)
                .filter(Double::isFinite)
                .toArray());
        List<Array> columns = List.of(
                bits,
                doubles,
                Compute.cast(doubles, Types.float32(), UNSAFE),
                Compute.cast(bits, Types.uint64(), UNSAFE),
                Compute.cast(bits, Types.decimal(30, 4)),
                Compute.cast(bits, Types.timestamp(SECOND)),
                Compute.cast(bits, Types.timestamp(NANOSECOND, "America/New_York")),
                Compute.cast(bits, Types.date32(), UNSAFE));
        for (Array column : columns) {
            for (DataType text : List.of(Types.string(), Types.largeString(), Types.stringView())) {
                assertThat(same(() -> Compute.cast(Compute.cast(column, text), column.type())))
                        .as("%s through %s", column.type(), text)
                        .isEqualTo(column);
            }
        }
    }

    @Test
    void whatLiesUnderANullNeverFails() {
        Array holes = Replay.repeated(Int64Array.of(1L, null, 3L));
        Array junk = Replay.withJunkUnderNulls(holes, new Random(1));
        for (DataType type : List.of(Types.int8(), Types.float32(), Types.decimal(5, 2), Types.time(SECOND))) {
            assertThat(same(() -> Compute.cast(junk, type))).isEqualTo(Compute.cast(holes, type));
        }
    }

    @Test
    void aTableIsCastByTheNamesOfItsColumns() {
        RecordBatch batch = RecordBatch.of("id", StringArray.of("1", "2"), "n", Int32Array.of(5, 500));
        Schema wide = Schema.of(Field.of("n", Types.int64()), Field.of("id", Types.int8()));
        assertThat(Compute.cast(batch, wide))
                .isEqualTo(RecordBatch.of("n", Int64Array.of(5, 500), "id", Int8Array.of((byte) 1, (byte) 2)));
        Table table = Table.of(batch);
        Leaks.assertNone(() -> Compute.cast(table, wide).close());
        Schema narrow = Schema.of(Field.of("n", Types.int8()), Field.of("id", Types.int8()));
        assertFails(() -> Compute.cast(table, narrow), ValueException.class, "\"n\"", "row 1: 500");
    }

    @Test
    void scalarsAndDictionariesAreCastToo() {
        assertThat(Compute.cast(Scalar.of("12"), Types.int64()).asLong()).isEqualTo(12);
        Array used =
                Compute.dictionaryEncode(StringArray.of("x", "1", null, "1")).slice(1, 3);
        assertGives(() -> Compute.cast(used, Types.int32()), list(1, null, 1));
    }

    private static Object outcome(Array text, int row, DataType type) {
        try {
            return Compute.cast(text, type).toList().get(row);
        } catch (ValueException e) {
            return e.getMessage().replace("row " + row, "");
        }
    }

    private static String digits(Random random, int count) {
        return random.ints(count, 0, 10).mapToObj(String::valueOf).collect(Collectors.joining());
    }

    private static void assertCasts(Array values, DataType type, List<?> expected, Option... options) {
        assertGives(() -> Compute.cast(values, type, options), expected);
    }

    private static void assertRefused(Array values, DataType type, String... parts) {
        assertFails(() -> Compute.cast(values, type), ValueException.class, parts);
    }
}
