package dev.sagitta.compute;

import static dev.sagitta.compute.Replay.assertFails;
import static dev.sagitta.compute.Replay.assertGives;
import static dev.sagitta.compute.Replay.exact;
import static dev.sagitta.compute.Replay.list;
import static dev.sagitta.type.TimeUnit.MILLISECOND;
import static dev.sagitta.type.TimeUnit.NANOSECOND;
import static dev.sagitta.type.TimeUnit.SECOND;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sagitta.array.Array;
import dev.sagitta.array.ChunkedArray;
import dev.sagitta.array.DateArray;
import dev.sagitta.array.DecimalArray;
import dev.sagitta.array.DictionaryArray;
import dev.sagitta.array.DurationArray;
import dev.sagitta.array.Float16Array;
import dev.sagitta.array.Float32Array;
import dev.sagitta.array.Float64Array;
import dev.sagitta.array.Int16Array;
import dev.sagitta.array.Int32Array;
import dev.sagitta.array.Int64Array;
import dev.sagitta.array.Int8Array;
import dev.sagitta.array.NullArray;
import dev.sagitta.array.RunEndArray;
import dev.sagitta.array.Scalar;
import dev.sagitta.array.StringArray;
import dev.sagitta.array.TimeArray;
import dev.sagitta.array.UInt32Array;
import dev.sagitta.array.UInt8Array;
import dev.sagitta.core.ArgumentException;
import dev.sagitta.core.TypeException;
import dev.sagitta.core.ValueException;
import dev.sagitta.testing.RandomData;
import dev.sagitta.type.DataType;
import dev.sagitta.type.DecimalType;
import dev.sagitta.type.FloatType;
import dev.sagitta.type.IntType;
import dev.sagitta.type.Types;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.BiFunction;
import java.util.function.BinaryOperator;
import java.util.function.LongUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ArithmeticTest {
    enum Operation {
        ADD(Compute::add, BigDecimal::add, Double::sum),
        SUBTRACT(Compute::subtract, BigDecimal::subtract, (a, b) -> a - b),
        MULTIPLY(Compute::multiply, BigDecimal::multiply, (a, b) -> a * b),
        DIVIDE(Compute::divide, (a, b) -> a.divide(b, 200, RoundingMode.DOWN), (a, b) -> a / b);

        final BiFunction<Array, Object, Array> call;
        final BinaryOperator<BigDecimal> exactly;
        final BinaryOperator<Double> onDoubles;

        Operation(
                BiFunction<Array, Object, Array> call,
                BinaryOperator<BigDecimal> exactly,
                BinaryOperator<Double> onDoubles) {
            this.call = call;
            this.exactly = exactly;
            this.onDoubles = onDoubles;
        }
    }

    static Stream<Object[]> exactTypes() {
        List<DataType> decimals = List.of(
                Types.decimal32(7, 2), Types.decimal64(18, -3), Types.decimal128(30, 10), Types.decimal256(60, 20));
        RandomData data = new RandomData(1);
        List<DataType> all = Stream.concat(RandomData.integerTypes().stream(), decimals.stream())
                .toList();
        return Stream.of(Operation.values())
                .flatMap(operation -> all.stream()
                        .flatMap(type -> Stream.of(
                                new Object[] {operation, type, type}, new Object[] {operation, type, data.pick(all)})));
    }

    @ParameterizedTest
    @MethodSource("exactTypes")
    void integersAndDecimalsAreExactOrFailAtTheFirstRowThatIsNot(
            Operation operation, DataType leftType, DataType rightType) {
        RandomData data = new RandomData((operation.name() + leftType + rightType).hashCode());
        List<Object> left = data.values(leftType, 300);
        List<Object> right = data.values(rightType, 300);
        DataType type = operation
                .call
                .apply(Array.ofValues(leftType), Array.ofValues(rightType))
                .type();
        List<Object> expected = new ArrayList<>();
        List<Integer> failing = new ArrayList<>();
        for (int row = 0; row < left.size(); row++) {
            try {
                expected.add(
                        left.get(row) == null || right.get(row) == null
                                ? null
                                : answer(operation, left.get(row), right.get(row), type));
            } catch (ArithmeticException | ValueException _) {
                expected.add(null);
                failing.add(row);
            }
        }
        Array rights = Replay.withJunkUnderNulls(data.array(rightType, right), data.random());
        for (int row : failing.reversed()) {
            List<Object> onlyThisFails = new ArrayList<>(left);
            failing.stream().filter(other -> other != row).forEach(other -> onlyThisFails.set(other, null));
            if (row % 8 == 0) {
                Array lefts = data.array(leftType, onlyThisFails);
                assertFails(() -> operation.call.apply(lefts, rights), ValueException.class, "row " + row + ":");
            }
        }
        failing.forEach(row -> left.set(row, null));
        Array lefts = Replay.withJunkUnderNulls(data.array(leftType, left), data.random());

        assertGives(() -> operation.call.apply(lefts, rights), expected);
    }

    private static Object answer(Operation operation, Object left, Object right, DataType type) {
        if (type instanceof IntType) {
            // Both arguments must fit the type in which they meet.
            Array.ofValues(type, left, right);
        }
        int scale = type instanceof DecimalType decimal ? decimal.scale() : 0;
        return Scalar.of(
                        type, operation.exactly.apply(exact(left), exact(right)).setScale(scale, RoundingMode.DOWN))
                .value();
    }

    @Test
    void integerDivisionRoundsTowardZeroAtEveryMagnitude() {
        Random random = new Random(1);
        for (IntType type : RandomData.integerTypes()) {
            LongUnaryOperator below = bits -> random.nextLong(type.signed() ? -(1L << bits) + 1 : 0, 1L << bits);
            int bits = Math.min(type.bits() - 1, 51);
            long[] right = LongStream.generate(() -> below.applyAsLong(random.nextInt(1, bits + 1)))
                    .filter(value -> value != 0)
                    .limit(3000)
                    .toArray();
            // Multiples of the divisor and their neighbours are where rounding could go wrong.
            long[] left = LongStream.of(right)
                    .map(divisor -> below.applyAsLong(bits) / divisor * divisor)
                    .map(value -> value - Long.signum(value) * random.nextInt(2))
                    .toArray();
            Array lefts = Array.from(type, LongStream.of(left).boxed().toList());
            Array rights = Array.from(type, LongStream.of(right).boxed().toList());

            assertGives(
                    () -> Compute.divide(lefts, rights),
                    Array.from(
                                    type,
                                    IntStream.range(0, 3000)
                                            .mapToObj(i -> left[i] / right[i])
                                            .toList())
                            .toList());
            assertGives(
                    () -> Compute.divide(lefts, 7),
                    Array.from(
                                    type,
                                    LongStream.of(left)
                                            .mapToObj(value -> value / 7)
                                            .toList())
                            .toList());
        }
    }

    static Stream<Object[]> floatTypes() {
        return Stream.of(Operation.values())
                .flatMap(operation ->
                        Stream.of(Types.float32(), Types.float64()).map(type -> new Object[] {operation, type}));
    }

    @ParameterizedTest
    @MethodSource("floatTypes")
    void floatsFollowIeee754(Operation operation, FloatType type) {
        RandomData data = new RandomData(type.bits());
        List<Object> left = data.values(type, 300);
        List<Object> right = data.values(type, 300);
        BinaryOperator<Object> answer = (a, b) -> {
            Double result = a == null || b == null
                    ? null
                    : operation.onDoubles.apply(((Number) a).doubleValue(), ((Number) b).doubleValue());
            return result == null || type.bits() == 64 ? result : (Object) result.floatValue();
        };
        Array lefts = data.array(type, left);
        ChunkedArray rights = data.chunked(type, right);

        assertGives(
                () -> operation.call.apply(lefts, rights),
                IntStream.range(0, 300)
                        .mapToObj(row -> answer.apply(left.get(row), right.get(row)))
                        .toList());
        assertGives(
                () -> operation.call.apply(lefts, 0.75),
                left.stream().map(value -> answer.apply(value, 0.75)).toList());
    }

    @Test
    void halfPrecisionStaysHalfPrecision() {
        Float16Array halves = Float16Array.of(1.5, 2048, 60_000);
        Float16Array sum = Compute.add(halves, Float16Array.of(1, 1, 60_000));

        assertThat(sum.toList()).containsExactly(2.5f, 2048f, Float.POSITIVE_INFINITY);
    }

    @Test
    void mixedNumbersMeetInATypeThatHoldsBoth() {
        assertThat(Compute.add(Int8Array.of(100), UInt8Array.of(200))).isEqualTo(Int16Array.of(300));
        assertThat(Compute.add(UInt32Array.of(4_000_000_000L), Int32Array.of(-1)))
                .isEqualTo(Int64Array.of(3_999_999_999L));
        assertThat(Compute.divide(Int32Array.of(1), 2.0)).isEqualTo(Float64Array.of(0.5));
        assertThat(Compute.multiply(Int64Array.of(3), Float32Array.of(0.5))).isEqualTo(Float32Array.of(1.5));
        assertThat(Compute.add(DecimalArray.of(Types.decimal(5, 2), 0.1), 0.25)).isEqualTo(Float64Array.of(0.35));
        assertThat(Compute.add(ChunkedArray.of(Int8Array.of(100)), 1000).chunk(0))
                .isEqualTo(Int32Array.of(1100));
    }

    @Test
    void everyIntegerTypeBecomesAFloatUnlessDigitsWouldBeLost() {
        for (IntType type : RandomData.integerTypes()) {
            Array hundreds = Array.from(type, IntStream.range(0, 100).boxed().toList());
            assertGives(
                    () -> Compute.multiply(hundreds, 0.5),
                    IntStream.range(0, 100).mapToObj(i -> i * 0.5).toList());
        }
        Array large = Array.concat(List.of(
                Int64Array.of(new long[70]), Int64Array.of(1L << 60, (1L << 53) + 1), Int64Array.of(new long[70])));

        assertFails(
                () -> Compute.add(large, 0.5),
                ValueException.class,
                "add, row 71: 9007199254740993 cannot be converted to float64 exactly");
    }

    @Test
    void decimalResultsHaveArrowsPrecisionAndScale() {
        DecimalArray left = DecimalArray.of(Types.decimal(5, 2), 100.25);
        DecimalArray right = DecimalArray.of(Types.decimal(4, 1), 3);

        assertThat(Compute.add(left, right)).isEqualTo(DecimalArray.of(Types.decimal(6, 2), 103.25));
        assertThat(Compute.multiply(left, right)).isEqualTo(DecimalArray.of(Types.decimal(10, 3), 300.75));
        assertThat(Compute.divide(left, right)).isEqualTo(DecimalArray.of(Types.decimal(10, 6), 33.416666));
        assertThat(Compute.multiply(left, 12)).isEqualTo(DecimalArray.of(Types.decimal(8, 2), 1203));
    }

    @Test
    void aDecimalGrowsTo76DigitsAndThenOverflows() {
        DecimalArray nines38 = DecimalArray.of(Types.decimal(38, 0), new BigInteger("9".repeat(38)));
        DecimalArray nines76 = DecimalArray.of(Types.decimal(76, 0), new BigInteger("9".repeat(76)));

        assertThat(Compute.add(nines38, 1)).isEqualTo(DecimalArray.of(Types.decimal256(39, 0), BigInteger.TEN.pow(38)));
        assertFails(() -> Compute.add(nines76, 1), ValueException.class, "overflows decimal256(76, 0)");
    }

    @Test
    void aFailureNamesTheFunctionTheRowOfTheWholeColumnAndTheValues() {
        Array many = Replay.repeated(Int32Array.of(1, 2, null));
        ChunkedArray column = ChunkedArray.of(many, Int32Array.of(0, Integer.MAX_VALUE, Integer.MAX_VALUE));

        assertFails(
                () -> Compute.add(column, 1),
                ValueException.class,
                "add, row " + (many.length() + 1) + ": 2147483647 + 1 overflows int32");
        assertFails(
                () -> Compute.divide(Scalar.of(7), column),
                ValueException.class,
                "divide, row " + many.length() + ": 7 / 0 is a division by zero");
    }

    @Test
    void theLowestIntegerCannotBeDividedByMinusOne() {
        for (IntType type : List.of(Types.int8(), Types.int64())) {
            Array lowest = Array.ofValues(type, type.minValue());
            assertFails(() -> Compute.divide(lowest, -1), ValueException.class, "overflows " + type);
        }
    }

    @Test
    void aTypedCallKeepsItsTypeOrRefusesTheNumber() {
        Int8Array bytes = Int8Array.of(1, null);
        Int8Array sum = Compute.add(bytes, 2);

        assertThat(sum).isEqualTo(Int8Array.of(3, null));
        assertFails(() -> Compute.add(bytes, 1000), ValueException.class, "1000 does not fit int8");
    }

    @Test
    void threadsGiveWhatOneThreadGives() {
        Array left = Replay.repeated(Int32Array.of(1, null, 3, 4, 5, 6, 7)).slice(3, Replay.MANY_ROWS - 9);
        Array right = Replay.repeated(Int64Array.of(10, 20, null)).slice(0, left.length());

        Array product = Replay.same(() -> Compute.multiply(left, right));

        assertThat(product.slice(126_000, 6)).isEqualTo(Int64Array.of(40, 100, null, 70, 20, null));
    }

    @Test
    void nullsOfAnyKindGiveNulls() {
        Array values = Int32Array.of(1, 2);

        assertThat(Compute.add(values, null)).isEqualTo(Int32Array.of(null, null));
        assertThat(Compute.add(NullArray.ofLength(2), values)).isEqualTo(Int32Array.of(null, null));
        assertThat(Compute.divide(values, Scalar.of(Types.int64(), null))).isEqualTo(Int64Array.of(null, null));
    }

    @Test
    void encodedColumnsAreDecodedAndAnUnusedEntryNeverFails() {
        Array dictionary = DictionaryArray.of(Int8Array.of(2, null, 0, 2), Int32Array.of(5, Integer.MAX_VALUE, 7));
        Array runs = RunEndArray.of(Int16Array.of(2, 4, 6), Int32Array.of(10, null, 30))
                .slice(1, 4);

        assertGives(() -> Compute.add(dictionary, 1), list(8, null, 6, 8));
        assertGives(() -> Compute.add(runs, 1), list(11, null, null, 31));
        assertGives(() -> Compute.add(dictionary, runs), list(17, null, null, 37));
        assertFails(() -> Compute.add(runs, Integer.MAX_VALUE - 20), ValueException.class, "row 3:");
    }

    @Test
    void temporalValuesMeetInTheFinerUnit() {
        Instant noon = Instant.parse("2024-03-01T12:00:00Z");
        Array instants = Array.ofValues(Types.timestamp(SECOND, "Asia/Tokyo"), noon, null);
        Array dates = DateArray.of(LocalDate.of(2024, 3, 1));
        Array minute = DurationArray.of(SECOND, Duration.ofMinutes(1));

        assertThat(Compute.add(instants, Duration.ofHours(1)))
                .isEqualTo(Array.ofValues(instants.type(), noon.plusSeconds(3600), null));
        assertThat(Compute.subtract(instants, noon.minusNanos(1)))
                .isEqualTo(DurationArray.of(NANOSECOND, Duration.ofNanos(1), null));
        assertThat(Compute.subtract(dates, LocalDate.of(2024, 2, 28)))
                .isEqualTo(DurationArray.of(SECOND, Duration.ofDays(2)));
        assertThat(Compute.add(minute, dates).toList()).isEqualTo(list(LocalDateTime.of(2024, 3, 1, 0, 1)));
        assertThat(Compute.multiply(minute, 3)).isEqualTo(DurationArray.of(SECOND, Duration.ofMinutes(3)));
        assertThat(Compute.divide(minute, DurationArray.of(MILLISECOND, Duration.ofSeconds(40))))
                .isEqualTo(Float64Array.of(1.5));
        assertThat(Compute.add(TimeArray.of(SECOND, LocalTime.NOON), minute))
                .isEqualTo(TimeArray.of(SECOND, LocalTime.of(12, 1)));
    }

    @Test
    void temporalResultsOutOfRangeFail() {
        Array late = TimeArray.of(SECOND, LocalTime.of(23, 30));
        Array ancient = Array.ofValues(Types.timestamp(SECOND), LocalDateTime.of(1, 1, 1, 0, 0));

        assertFails(() -> Compute.add(late, Duration.ofHours(1)), ValueException.class, "not within the day");
        assertFails(
                () -> Compute.add(ancient, Duration.ofNanos(1)), ValueException.class, "overflows when counted in ns");
    }

    @Test
    void wrongTypesAndLengthsAreRefused() {
        Array text = StringArray.of("a");
        Array zoned = Array.ofValues(Types.timestamp(SECOND, "UTC"), Instant.EPOCH);
        Array two = Int32Array.of(1, 2);

        assertFails(
                () -> Compute.add(text, 1), TypeException.class, "add: it takes two numbers", "not string and int32");
        assertFails(
                () -> Compute.subtract(zoned, LocalDateTime.of(2020, 1, 1, 0, 0)),
                TypeException.class,
                "timestamp[s, UTC] and timestamp[us]");
        assertFails(() -> Compute.add(two, two.slice(1)), ArgumentException.class, "different lengths, 2 and 1");
    }
}
