package dev.sagitta.compute;

import static dev.sagitta.compute.Replay.assertFails;
import static dev.sagitta.compute.Replay.exact;
import static dev.sagitta.compute.Replay.same;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.sagitta.array.Array;
import dev.sagitta.array.BooleanArray;
import dev.sagitta.array.ChunkedArray;
import dev.sagitta.array.Column;
import dev.sagitta.array.DurationArray;
import dev.sagitta.array.Float32Array;
import dev.sagitta.array.Float64Array;
import dev.sagitta.array.Int32Array;
import dev.sagitta.array.Int64Array;
import dev.sagitta.array.NullArray;
import dev.sagitta.array.RunEndArray;
import dev.sagitta.array.Scalar;
import dev.sagitta.array.StringArray;
import dev.sagitta.core.TypeException;
import dev.sagitta.core.ValueException;
import dev.sagitta.testing.Leaks;
import dev.sagitta.testing.RandomData;
import dev.sagitta.type.DataType;
import dev.sagitta.type.DecimalType;
import dev.sagitta.type.FloatType;
import dev.sagitta.type.IntType;
import dev.sagitta.type.TimeUnit;
import dev.sagitta.type.Types;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class AggregateTest {
    static Stream<DataType> orderedTypes() {
        return Stream.concat(
                NaiveOrder.types().stream(),
                Stream.of(
                        Types.dictionary(Types.int8(), Types.string()),
                        Types.runEndEncoded(Types.int32(), Types.int16())));
    }

    static Stream<DataType> exactTypes() {
        return RandomData.flatTypes().stream().filter(type -> type instanceof IntType || type instanceof DecimalType);
    }

    @ParameterizedTest
    @MethodSource("orderedTypes")
    void extremesAndCountAgreeWithJavasOwnOrder(DataType type) {
        for (int seed = 0; seed < 5; seed++) {
            RandomData data = new RandomData(seed);
            List<Object> values = data.values(type, 500);
            List<Object> ordered = values.stream()
                    .filter(value -> value != null && !NaiveOrder.isNaN(value))
                    .sorted(NaiveOrder::compare)
                    .toList();
            ChunkedArray column = data.chunked(type, values);

            MinMax extremes = same(() -> Compute.minMax(column));

            assertThat(NaiveOrder.compare(extremes.min().value(), ordered.getFirst()))
                    .isZero();
            assertThat(NaiveOrder.compare(extremes.max().value(), ordered.getLast()))
                    .isZero();
            assertThat(Compute.count(column))
                    .isEqualTo(values.stream().filter(Objects::nonNull).count());
            Leaks.assertNone(() -> Compute.minMax(column));
        }
    }

    @ParameterizedTest
    @MethodSource("exactTypes")
    void sumsAreExactOrOverflow(DataType type) {
        for (int seed = 0; seed < 5; seed++) {
            RandomData data = new RandomData(seed);
            List<Object> values = data.values(type, 500);
            Array array = Replay.withJunkUnderNulls(data.array(type, values), data.random());
            BigDecimal total = values.stream()
                    .filter(Objects::nonNull)
                    .map(Replay::exact)
                    .reduce(BigDecimal.ZERO, BigDecimal::add);
            BigDecimal count = BigDecimal.valueOf(Compute.count(array));

            if (type instanceof IntType integer && total.toBigInteger().bitLength() > (integer.signed() ? 63 : 64)) {
                assertFails(() -> Compute.sum(array), ValueException.class, "sum: the total " + total + " overflows");
            } else {
                assertThat(exact(same(() -> Compute.sum(array)).value())).isEqualByComparingTo(total);
            }
            assertThat(same(() -> Compute.mean(array)).value())
                    .isEqualTo(
                            type instanceof DecimalType decimal
                                    ? total.divide(count, decimal.scale(), RoundingMode.HALF_UP)
                                    : total.divide(count, 40, RoundingMode.HALF_UP)
                                            .doubleValue());
        }
    }

    @Test
    void countAllCountsNullsToo() {
        assertThat(Compute.countAll(Int32Array.of(1, null, 3))).isEqualTo(3);
    }

    @Test
    void theMeanOfFiniteValuesIsFinite() {
        double most = Double.MAX_VALUE;
        Array many = Replay.repeated(Float64Array.of(0x1p1023, null, 0x1p1023, -0x1p1023, 0x1p1023));
        Array pairs = Float64Array.of(most, most, 1e-320, 1e-320, -most, Double.POSITIVE_INFINITY, most, Double.NaN);
        Array twos = Int32Array.of(0, 0, 1, 1, 2, 2, 3, 3);
        Array oneGroup = Int32Array.of(new int[(int) many.length()]);

        assertThat(Compute.mean(Float64Array.of(1e308, 1e308)).asDouble()).isEqualTo(1e308);
        assertThat(same(() -> Compute.mean(many)).asDouble()).isEqualTo(0x1p1022);
        assertThat(Compute.mean(pairs.slice(0, 6)).asDouble()).isInfinite();
        assertThat(Compute.mean(pairs).asDouble()).isNaN();
        Replay.assertGives(() -> (Array) Compute.call("hash_mean", many, oneGroup), List.of(0x1p1022));
        Replay.assertGives(
                () -> (Array) Compute.call("hash_mean", pairs, twos),
                List.of(most, 1e-320, Double.POSITIVE_INFINITY, Double.NaN));
    }

    @Test
    void anIntegerSumOverflowsOnlyIfItsTotalDoes() {
        Array swings =
                Replay.repeated(Int64Array.of(Long.MAX_VALUE, Long.MAX_VALUE, -Long.MAX_VALUE, -Long.MAX_VALUE, 1));

        assertThat(same(() -> Compute.sum(swings)).asLong()).isEqualTo(swings.length() / 5);
    }

    @ParameterizedTest
    @ValueSource(ints = {16, 32, 64})
    void floatSumsAreTheSameToTheLastBitOnEveryPath(int bits) {
        Random random = new Random(bits);
        List<Double> values = Stream.generate(() -> random.nextInt(9) == 0 ? null : random.nextGaussian())
                .limit(Replay.MANY_ROWS + 37)
                .toList();
        Array array = Replay.withJunkUnderNulls(
                Array.from(new FloatType(bits), values).slice(5, Replay.MANY_ROWS), random);
        double total = array.toList().stream()
                .filter(Objects::nonNull)
                .mapToDouble(value -> ((Number) value).doubleValue())
                .sum();

        assertThat(same(() -> Compute.sum(array)).asDouble()).isCloseTo(total, within(1e-9));
        assertThat(same(() -> Compute.mean(array)).asDouble()).isCloseTo(total / Compute.count(array), within(1e-13));
    }

    @Test
    void nanIsAnExtremeOnlyWhenThereIsNothingElse() {
        Array nans = Replay.repeated(Float64Array.of(Double.NaN, null));
        Array zeros = Replay.repeated(Float32Array.of(0.0, Double.NaN, -0.0));

        assertThat(same(() -> Compute.minMax(nans)))
                .isEqualTo(new MinMax(Scalar.of(Double.NaN), Scalar.of(Double.NaN)));
        assertThat(same(() -> Compute.minMax(zeros))).isEqualTo(new MinMax(Scalar.of(-0.0f), Scalar.of(0.0f)));
    }

    @Test
    void withoutValuesEveryAggregateButCountIsNull() {
        for (Column column : List.of(
                Int32Array.of(),
                Array.nulls(Types.float64(), 100),
                NullArray.ofLength(3),
                Array.nulls(Types.decimal(20, 2), 1))) {
            assertThat(List.of(Compute.sum(column), Compute.mean(column), Compute.min(column), Compute.max(column)))
                    .allMatch(Scalar::isNull);
            assertThat(Compute.count(column)).isZero();
        }
    }

    @Test
    void longRunsAndNullsCostNothingPerRow() {
        long long40 = 1L << 40;
        Array runs = RunEndArray.of(
                        Int64Array.of(5, long40, 2 * long40, 2 * long40 + 9), Int32Array.of(99, 3, null, -7))
                .slice(5, 2 * long40 - 3);

        assertThat(Compute.sum(runs).asLong()).isEqualTo(3 * (long40 - 5) - 14);
        assertThat(Compute.minMax(runs)).isEqualTo(new MinMax(Scalar.of(-7), Scalar.of(3)));
        assertThat(Compute.max(NullArray.ofLength(long40)).isNull()).isTrue();
    }

    @Test
    void booleansCountAsOnesAndDurationsKeepTheirType() {
        Array flags = BooleanArray.of(true, null, false, true, true);
        Array waits = DurationArray.of(TimeUnit.SECOND, Duration.ofSeconds(1), Duration.ofSeconds(2));

        assertThat(Compute.sum(flags).asLong()).isEqualTo(3);
        assertThat(Compute.mean(flags).asDouble()).isEqualTo(0.75);
        assertThat(Compute.sum(waits).value()).isEqualTo(Duration.ofSeconds(3));
        assertThat(Compute.mean(waits).value()).isEqualTo(Duration.ofSeconds(2));
    }

    @Test
    void typesWithoutASumOrAnOrderAreRefused() {
        Array text = StringArray.of("a");
        Array lists = Array.ofValues(Types.list(Types.int8()));

        assertFails(
                () -> Compute.sum(text),
                TypeException.class,
                "sum: it takes numbers, booleans or durations, not string");
        assertFails(() -> Compute.max(lists), TypeException.class, "max: it takes", "not list<int8>");
    }
}
