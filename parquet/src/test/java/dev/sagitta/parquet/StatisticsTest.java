package dev.sagitta.parquet;

import static dev.sagitta.compute.Expressions.col;
import static dev.sagitta.parquet.Crafted.hex;
import static dev.sagitta.parquet.Samples.DEFAULTS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sagitta.array.Array;
import dev.sagitta.compute.Compute;
import dev.sagitta.compute.Expression;
import dev.sagitta.parquet.internal.thrift.Struct;
import dev.sagitta.table.Table;
import dev.sagitta.type.DataType;
import dev.sagitta.type.TimeUnit;
import dev.sagitta.type.Types;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.LocalDateTime;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/// Ours are right, and those of others that cannot be trusted drop no row.
class StatisticsTest {
    private static final Expression X = col("x");
    private static final ParquetWriteOptions PLAIN = DEFAULTS.withEncoding(ParquetEncoding.PLAIN);

    @Test
    void aNullRowMatchesThoughItsDictionaryDoesNot() {
        for (DataType type : List.of(Types.string(), Types.dictionary(Types.int32(), Types.string()))) {
            byte[] file = Samples.write(DEFAULTS, type, "A", "A", null);
            assertThat(Samples.matching(file, X.isNull().or(X.ne("A")))).containsExactly((Object) null);
        }
    }

    @Test
    void decimalsAreOrderedBySignOverSeveralPages() {
        List<BigDecimal> values = IntStream.range(0, 40)
                .mapToObj(row -> BigDecimal.valueOf((row % 7 == 3 ? -1 : 1) * (row + 1) * 1_000_003L, 4))
                .toList();
        byte[] file = Samples.write(DEFAULTS.withPageRows(5), Types.decimal128(24, 4), values.toArray());
        assertThat(bounds(file)).containsExactly(Collections.min(values), Collections.max(values));
        assertThat(Samples.matching(file, X.lt(0)))
                .isEqualTo(values.stream().filter(value -> value.signum() < 0).toList());
    }

    @Test
    void unsignedIntegersHaveUnsignedBounds() {
        BigInteger high = BigInteger.TWO.pow(63);
        byte[] file = Samples.write(DEFAULTS, Types.uint64(), BigInteger.ZERO, high);
        assertThat(stored(file).bytes(6)).isEqualTo(new byte[8]);
        assertThat(stored(file).bytes(5)).isEqualTo(hex("00000000 00000080"));
        assertThat(Samples.matching(file, X.gt(5))).containsExactly(high);
    }

    @Test
    void aConstantFinerThanTheColumnIsNotRounded() {
        LocalDateTime time = LocalDateTime.of(2024, 5, 6, 7, 8, 9, 123_456_000);
        byte[] file = Samples.write(DEFAULTS.withBloomFilters("x"), Types.timestamp(TimeUnit.MICROSECOND), time);
        assertThat(Samples.matching(file, X.lt(time.plusNanos(1)))).containsExactly(time);
        assertThat(Samples.matching(file, X.ne(time.plusNanos(1)))).containsExactly(time);
    }

    @Test
    void floatsHaveSignedZerosAndACountOfNaNs() {
        Struct zeros = stored(Samples.write(DEFAULTS, Types.float32(), 0f, Float.NaN, null));
        assertThat(List.of(zeros.bytes(6), zeros.bytes(5))).containsExactly(hex("00000080"), hex("00000000"));
        assertThat(List.of(zeros.number(3), zeros.number(9))).containsExactly(1L, 1L);
        byte[] nans = Samples.write(DEFAULTS.withPageRows(1), Types.float32(), 1f, Float.NaN);
        assertThat(Crafted.chunk(Crafted.footer(nans), 0).has(6))
                .as("a column index")
                .isFalse();
    }

    @Test
    void longStringsHaveShortBoundsAroundThem() {
        String text = "a" + "é".repeat(1000);
        List<Object> bounds = bounds(Samples.write(DEFAULTS, Types.string(), text));
        assertThat((String) bounds.getFirst()).hasSizeLessThan(65).isLessThan(text);
        assertThat((String) bounds.getLast()).hasSizeLessThan(65).isGreaterThan(text);
    }

    @Test
    void oldBoundsCountOnlyWhereTheSignedOrderIsRight() {
        Consumer<Struct> text = stats -> stats.with(2, "é").with(1, "ü");
        assertThat(Samples.matching(stating(text, Types.string(), "é", "ü", "a"), X.eq("a")))
                .containsExactly("a");
        Consumer<Struct> numbers = stats -> stats.with(2, hex("feffffff")).with(1, hex("ffffffff"));
        assertThat(Samples.matching(stating(numbers, Types.uint32(), 5L), X.eq(5)))
                .containsExactly(5L);
        assertThat(Samples.matching(stating(numbers, Types.int32(), 5), X.eq(5)))
                .as("where they are trusted")
                .isEmpty();
    }

    @Test
    void boundsWithoutAKnownOrderAreIgnored() {
        byte[] wrong = stating(stats -> stats.with(6, "x").with(5, "y"), Types.string(), "a");
        assertThat(Samples.matching(wrong, X.eq("a")))
                .as("where they are trusted")
                .isEmpty();
        for (List<Struct> orders : Arrays.asList(null, List.of(Struct.choosing(2)), List.of(Struct.choosing(40)))) {
            assertThat(Samples.matching(Crafted.edit(wrong, footer -> footer.with(7, orders)), X.eq("a")))
                    .containsExactly("a");
        }
    }

    @ParameterizedTest
    @CsvSource({
        "0000c07f, 00000040", // NaN to 2
        "000080bf, 0000c07f", // -1 to NaN
        "0000c0ff, 0000c07f", // -NaN to NaN
        "00004040, 00000040", // 3 to 2
        "0040, 0040", // too short
        "'', ''"
    })
    void boundsThatAreNaNReversedOrMisshapenAreIgnored(String min, String max) {
        byte[] file = stating(stats -> stats.with(6, hex(min)).with(5, hex(max)), Types.float32(), -5f, 5f);
        assertThat(Samples.matching(file, X.eq(5f))).containsExactly(5f);
        assertThat(Samples.matching(file, X.lt(-4))).containsExactly(-5f);
    }

    @Test
    void missingCountsAreNotZero() {
        byte[] file = stating(
                stats -> stats.with(6, hex("0000803f")).with(5, hex("0000803f")), Types.float32(), 1f, Float.NaN, null);
        assertThat(Samples.matching(file, X.ne(1f))).containsExactly(Float.NaN);
        assertThat(Samples.matching(file, X.le(1f).not())).containsExactly(Float.NaN);
        assertThat(Samples.matching(file, X.isNull())).hasSize(1);
    }

    @Test
    void eitherZeroIsFoundUnderBoundsOfTheOther() {
        byte[] file = stating(stats -> stats.with(6, new byte[4]).with(5, new byte[4]), Types.float32(), -0f);
        assertThat(Samples.matching(file, X.eq(-0f))).hasSize(1);
        assertThat(Samples.matching(Samples.write(PLAIN.withBloomFilters("x"), Types.float32(), -0f), X.eq(0f)))
                .hasSize(1);
    }

    @Test
    void theBoundsOfAnExtensionsStorageAreNotThoseOfItsValues() {
        Array bytes = Array.ofValues(Types.int8(), -1, 0, 1);
        Table table = Table.of("x", Compute.cast(bytes, Types.bool8()));
        assertThat(Samples.matching(ParquetWriter.toBytes(table, PLAIN), X.not()))
                .containsExactly(false);
    }

    @Test
    void boundsCutInsideACharacterStillBound() {
        byte[] file = stating(stats -> stats.with(6, hex("c3")).with(5, hex("c4")), Types.string(), "é");
        assertThat(Samples.matching(file, X.eq("é"))).containsExactly("é");
        assertThat(ParquetFile.open(file).info().toString()).contains("BYTE_ARRAY");
    }

    /// A file whose only statistics are these.
    private static byte[] stating(Consumer<Struct> statistics, DataType type, Object... values) {
        Struct stated = new Struct();
        statistics.accept(stated);
        return Crafted.edit(Samples.write(PLAIN, type, values), footer -> {
            Crafted.chunk(footer, 0).with(6, null).with(7, null);
            Crafted.details(footer, 0).with(12, stated);
        });
    }

    private static Struct stored(byte[] file) {
        return Crafted.details(Crafted.footer(file), 0).struct(12);
    }

    private static List<Object> bounds(byte[] file) {
        ParquetInfo.Column column =
                ParquetFile.open(file).info().rowGroups().getFirst().columns().getFirst();
        return List.of(column.min().value(), column.max().value());
    }
}
