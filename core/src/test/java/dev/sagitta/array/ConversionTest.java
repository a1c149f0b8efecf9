package dev.sagitta.array;

import static dev.sagitta.type.TimeUnit.MILLISECOND;
import static dev.sagitta.type.TimeUnit.NANOSECOND;
import static dev.sagitta.type.TimeUnit.SECOND;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.sagitta.core.SagittaException;
import dev.sagitta.testing.Leaks;
import dev.sagitta.type.DataType;
import dev.sagitta.type.Field;
import dev.sagitta.type.IntervalType;
import dev.sagitta.type.Types;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.Period;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/// What each type takes, what it gives back, and what it refuses.
class ConversionTest {
    private static final BigInteger UINT64_MAX = new BigInteger("18446744073709551615");
    private static final DataType POINT = Types.struct(Field.notNull("x", Types.int32()), Field.of("y", Types.int32()));
    private static final DataType MONTHS = Types.interval(IntervalType.Unit.YEAR_MONTH);
    private static final DataType DAYS = Types.interval(IntervalType.Unit.DAY_TIME);

    static Stream<Arguments> numbers() {
        BigDecimal widest = new BigDecimal("-" + "9".repeat(76));
        return Stream.of(
                arguments(Types.int8(), -128L, (byte) -128),
                arguments(Types.int16(), 3.0, (short) 3),
                arguments(Types.int32(), new BigDecimal("7.00"), 7),
                arguments(Types.int64(), -0x1p63, Long.MIN_VALUE),
                arguments(Types.uint8(), 255, 255),
                arguments(Types.uint16(), 65535, 65535),
                arguments(Types.uint32(), 4294967295L, 4294967295L),
                arguments(Types.uint64(), UINT64_MAX, UINT64_MAX),
                arguments(Types.float16(), 65519.0, 65504f),
                // Rounding to float32 first would land on the tie, and then go down.
                arguments(Types.float16(), 1 + 0x1p-11 + 0x1p-40, 1 + 0x1p-10f),
                arguments(Types.float32(), 0.1, 0.1f),
                arguments(Types.float32(), Double.NEGATIVE_INFINITY, Float.NEGATIVE_INFINITY),
                arguments(Types.float64(), 1L << 60, 0x1p60),
                arguments(Types.float64(), -0.0, -0.0),
                arguments(Types.decimal32(9, 2), 0.1, new BigDecimal("0.10")),
                arguments(Types.decimal64(3, -2), 99900, new BigDecimal("9.99E+4")),
                arguments(Types.decimal128(38, 0), UINT64_MAX, new BigDecimal(UINT64_MAX)),
                arguments(Types.decimal256(76, 0), widest, widest));
    }

    static Stream<Arguments> others() {
        Instant first = Instant.parse("1677-09-21T00:12:43.145224192Z");
        return Stream.of(
                arguments(Types.date32(), -1, LocalDate.of(1969, 12, 31)),
                arguments(Types.date32(), Integer.MAX_VALUE, LocalDate.of(5881580, 7, 11)),
                arguments(Types.time(NANOSECOND), LocalTime.MAX, LocalTime.MAX),
                arguments(Types.timestamp(MILLISECOND), -1, LocalDateTime.parse("1969-12-31T23:59:59.999")),
                arguments(Types.timestamp(NANOSECOND, "UTC"), Long.MIN_VALUE, first),
                arguments(Types.timestamp(NANOSECOND, "UTC"), first, first),
                arguments(
                        Types.timestamp(SECOND, "UTC"), OffsetDateTime.parse("1970-01-01T02:00+02:00"), Instant.EPOCH),
                arguments(
                        Types.duration(SECOND), Duration.ofSeconds(Long.MIN_VALUE), Duration.ofSeconds(Long.MIN_VALUE)),
                arguments(MONTHS, Period.of(1, -2, 0), new Interval(10, 0, 0)),
                arguments(Types.string(), 'x', "x"),
                arguments(Types.largeString(), DayOfWeek.MONDAY, "MONDAY"),
                arguments(Types.stringView(), new StringBuilder("🙂\0"), "🙂\0"),
                arguments(Types.binary(), ByteBuffer.wrap(new byte[] {1, 2, 3}, 1, 2), new byte[] {2, 3}),
                arguments(Types.fixedSizeBinary(0), new byte[0], new byte[0]),
                arguments(Types.list(Types.int64()), new int[] {1, 2}, List.of(1L, 2L)),
                arguments(Types.list(Types.float64()), new float[] {1.5f}, List.of(1.5)),
                arguments(Types.largeList(Types.string()), new String[] {"a"}, List.of("a")),
                arguments(POINT, Map.of("y", 2, "x", 1), Map.of("x", 1, "y", 2)),
                arguments(POINT, new Object[] {1, 2}, Map.of("x", 1, "y", 2)),
                arguments(Types.map(Types.string(), Types.int32()), List.of(Map.entry("a", 1)), Map.of("a", 1)),
                arguments(union(Types.float32(), Types.decimal(10, 2)), new BigDecimal("1.23"), new BigDecimal("1.23")),
                arguments(union(Types.float16(), Types.float64()), 0.1f, (double) 0.1f),
                arguments(union(Types.int32(), Types.float32()), 2.0, 2f),
                arguments(union(Types.int8(), Types.int16()), 300L, (short) 300));
    }

    @ParameterizedTest
    @MethodSource({"numbers", "others"})
    void aValueIsConvertedWithoutLoss(DataType type, Object given, Object expected) {
        Object value = Array.ofValues(type, given).getObject(0);
        assertThat(value).isEqualTo(expected);
        assertThat(Scalar.of(type, value).value()).isEqualTo(expected);
    }

    static Stream<Arguments> refusals() {
        return Stream.of(
                arguments(Types.int8(), 128, "128 does not fit int8"),
                arguments(Types.uint64(), -1, "-1 does not fit uint64"),
                arguments(Types.uint64(), UINT64_MAX.add(BigInteger.ONE), "does not fit uint64"),
                arguments(Types.int64(), 0x1p63, "does not fit int64"),
                arguments(Types.int32(), 1.5, "1.5 does not fit int32"),
                arguments(Types.int32(), Double.NaN, "NaN does not fit int32"),
                arguments(Types.int32(), new BigDecimal("1E+1000000000"), "does not fit int32"),
                arguments(Types.int32(), "1", "int32 cannot hold the String 1"),
                arguments(Types.bool(), 1, "bool cannot hold the Integer 1"),
                arguments(Types.nulls(), 0, "null cannot hold"),
                arguments(Types.float16(), 65520.0, "does not fit float16"),
                arguments(Types.float32(), 16777217, "does not fit float32"),
                arguments(Types.float64(), new BigDecimal("1E+400"), "does not fit float64"),
                arguments(Types.decimal(4, 2), 100, "does not fit decimal128(4, 2)"),
                arguments(Types.decimal(4, 2), 0.125, "does not fit decimal128(4, 2)"),
                arguments(Types.date32(), LocalDate.MAX, "+999999999-12-31 does not fit date32"),
                arguments(Types.time(SECOND), LocalTime.MAX, "does not fit time32[s]"),
                arguments(Types.timestamp(NANOSECOND), LocalDateTime.of(1, 1, 1, 0, 0), "does not fit timestamp[ns]"),
                arguments(Types.timestamp(SECOND), Instant.EPOCH, "cannot hold the Instant"),
                arguments(Types.timestamp(SECOND, "UTC"), LocalDateTime.MIN, "cannot hold the LocalDateTime"),
                arguments(MONTHS, Period.ofDays(1), "does not fit"),
                arguments(MONTHS, Period.ofYears(Integer.MAX_VALUE), "more months than an interval holds"),
                arguments(DAYS, new Interval(0, 0, 1), "does not fit"),
                arguments(DAYS, new Interval(0, 0, (1L << 32) * 1_000_000), "does not fit"),
                arguments(Types.string(), "a\uD83D", "half a surrogate pair at 1"),
                arguments(Types.stringView(), "\uDE42\uD83D", "half a surrogate pair at 0"),
                arguments(Types.binary(), "text", "cannot hold the String"),
                arguments(Types.fixedSizeBinary(2), new byte[3], "a value of 3 bytes does not fit"),
                arguments(Types.fixedSizeList(Types.int8(), 2), List.of(1), "a list of 1 does not fit"),
                arguments(Types.list(Types.int8()), new int[] {1, 300}, "300 does not fit int8"),
                arguments(POINT, Map.of("y", 1), "field \"x\": a null, though the field is declared not null"),
                arguments(POINT, Map.of("x", 1, "z", 1), "no field is named \"z\"; there are x, y"),
                arguments(POINT, List.of(1), "a row of 1 values does not fit"),
                arguments(
                        Types.map(Types.string(), Types.int8()),
                        Collections.singletonMap(null, 1),
                        "field \"key\": a null"),
                arguments(union(Types.int8(), Types.bool()), "x", "x does not fit dense_union"),
                arguments(Types.dictionary(Types.int8(), Types.string()), Path.of("a"), "string cannot hold"));
    }

    @ParameterizedTest
    @MethodSource("refusals")
    void aRefusalNamesTheRowAndTheCause(DataType type, Object given, String cause) {
        Leaks.assertNone(() -> assertThatThrownBy(() -> Array.ofValues(type, null, given))
                .isInstanceOf(SagittaException.class)
                .hasMessageStartingWith("row 1")
                .hasMessageContaining(cause));
    }

    @Test
    void aScalarTakesTheTypeThatSuitsItsClass() {
        assertThat(Stream.of(
                                1,
                                2L,
                                1.5f,
                                true,
                                "a",
                                new BigDecimal("1.50"),
                                LocalTime.NOON,
                                Instant.ofEpochSecond(0, 1))
                        .map(value -> Scalar.of(value).type().toString()))
                .containsExactly(
                        "int32",
                        "int64",
                        "float32",
                        "bool",
                        "string",
                        "decimal128(3, 2)",
                        "time64[us]",
                        "timestamp[ns, UTC]");
        assertThat(Scalar.of(new byte[] {1}))
                .isEqualTo(Scalar.of(new byte[] {1}))
                .isNotEqualTo(Scalar.of("\1"));
        assertThatThrownBy(() -> Scalar.of(new Object())).hasMessage("no type follows from a Object; name one");
        assertThatThrownBy(() -> Scalar.of(1.5).asLong()).hasMessage("1.5 does not fit int64");
        assertThatThrownBy(() -> Scalar.of(Types.int8(), null).asLong()).hasMessageContaining("is null");
    }

    private static DataType union(DataType first, DataType second) {
        return Types.denseUnion(Field.of("a", first), Field.of("b", second));
    }
}
