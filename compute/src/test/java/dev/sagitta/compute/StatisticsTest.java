package dev.sagitta.compute;

import static dev.sagitta.compute.Replay.assertFails;
import static dev.sagitta.compute.Replay.assertGives;
import static dev.sagitta.compute.Replay.list;
import static dev.sagitta.compute.Replay.same;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.sagitta.array.Array;
import dev.sagitta.array.Float64Array;
import dev.sagitta.array.Int32Array;
import dev.sagitta.array.Int64Array;
import dev.sagitta.array.Scalar;
import dev.sagitta.array.StringArray;
import dev.sagitta.core.ArgumentException;
import dev.sagitta.core.TypeException;
import dev.sagitta.core.ValueException;
import dev.sagitta.type.Types;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StatisticsTest {
    @ParameterizedTest
    @ValueSource(strings = {"variance", "stddev", "skew", "kurtosis"})
    void momentsTellApartValuesThatADoubleCannot(String name) {
        Array steps = Replay.repeated(Int32Array.of(null, 3, 0, 1, 1, 9, 2));
        Array ids = Int32Array.of(new Random(1).ints(steps.length(), 0, 3).toArray());
        double whole = ((Scalar) Compute.call(name, steps)).asDouble();
        double[] groups = ((Float64Array) Compute.call("hash_" + name, steps, ids)).toArray();
        // Each run of values passes a carry into a higher word, or half of one.
        for (Scalar base : List.of(
                Scalar.of((1L << 60) - 2),
                Scalar.of(Long.MIN_VALUE),
                Scalar.of(Types.uint64(), BigInteger.valueOf(Long.MAX_VALUE)),
                Scalar.of(Types.decimal(37, 0), new BigDecimal(-2).pow(101).subtract(BigDecimal.TWO)),
                Scalar.of(Types.decimal(70, 3), new BigDecimal(2).pow(200)))) {
            Array values = Replay.withJunkUnderNulls(
                    Compute.add(Compute.cast(steps, base.type()), (Object) base), new Random(2));
            assertThat(same(() -> (Scalar) Compute.call(name, values)).asDouble())
                    .isCloseTo(whole, within(1e-9));
            assertThat(same(() -> (Float64Array) Compute.call("hash_" + name, values, ids))
                            .toArray())
                    .containsExactly(groups, within(1e-9));
        }
        assertThat(Compute.stddev(Int64Array.of(Long.MIN_VALUE, Long.MAX_VALUE)).asDouble())
                .isEqualTo(0x1p63);
    }

    @Test
    void momentsSurviveALargeOffsetAndAgreeOnEveryPath() {
        Array values = Replay.withJunkUnderNulls(
                Replay.repeated(Float64Array.of(1e12 + 1, null, 1e12 + 1, 1e12 + 4)), new Random(1));

        assertThat(same(() -> Compute.variance(values)).asDouble()).isCloseTo(2, within(1e-6));
        assertThat(same(() -> Compute.skew(values)).asDouble()).isCloseTo(Math.sqrt(0.5), within(1e-3));
        assertThat(same(() -> Compute.kurtosis(values)).asDouble()).isCloseTo(-1.5, within(1e-3));
        assertThat(Compute.stddev(Replay.repeated(Float64Array.of(1e300))).asDouble())
                .isZero();
        assertThat(Compute.variance(Float64Array.of(1e300, -1e300)).asDouble()).isInfinite();
        assertThat(Compute.stddev(Int32Array.of(1, 3, 5), Option.of("ddof", 1)).asDouble())
                .isEqualTo(2);
    }

    @Test
    void aProductFailsOnlyIfItsResultDoesNotFit() {
        Array tooGreat = Int64Array.of(1L << 62, 2);
        Array swings = Float64Array.of(0x1p1000, 0x1p1000, Double.MIN_VALUE, 0x1p-926, 3.0);

        assertFails(() -> Compute.product(tooGreat), ValueException.class, "product: the product overflows int64");
        assertThat(Compute.productWrapping(tooGreat).asLong()).isEqualTo(Long.MIN_VALUE);
        assertThat(Compute.product(Int64Array.of(1L << 62, 2, -1)).asLong()).isEqualTo(Long.MIN_VALUE);
        assertThat(same(() -> Compute.product(Replay.repeated(Int64Array.of(1L << 62, 1L << 62, 0))))
                        .asLong())
                .isZero();
        assertThat(Compute.product(swings).asDouble()).isEqualTo(3);
        assertThat(Compute.sumWrapping(Int64Array.of(Long.MAX_VALUE, 1)).asLong())
                .isEqualTo(Long.MIN_VALUE);
    }

    @Test
    void quantilesOfManyRowsAreThoseOfTheSortedValues() {
        double[] values =
                new Random(1).doubles(Replay.MANY_ROWS + 1).map(Math::log).toArray();
        Array array = Float64Array.of(values);
        Arrays.sort(values);
        List<Double> shares = List.of(0.0, 0.25, 0.5, 1.0);

        assertGives(
                () -> Compute.quantile(array, shares),
                shares.stream()
                        .map(share -> values[(int) (share * Replay.MANY_ROWS)])
                        .toList());
        assertThat(Compute.quantile(Int32Array.of(1, 2, null, 4), 0.75).asDouble())
                .isEqualTo(3);
        assertFails(() -> Compute.quantile(array, 50), ArgumentException.class, "option q", "from 0 to 1");
    }

    @Test
    void aDigestIsExactAtItsEndsAndCloseBetween() {
        double[] values =
                new Random(1).doubles(4 * Replay.MANY_ROWS).map(Math::log).toArray();
        Array array = Float64Array.of(values);
        Arrays.sort(values);
        List<Double> shares = List.of(0.0, 0.001, 0.3, 0.5, 0.99, 1.0);

        Float64Array estimates = same(() -> Compute.tdigest(array, shares));

        assertThat(list(estimates.get(0), estimates.get(5))).isEqualTo(list(values[0], values[values.length - 1]));
        for (int i = 0; i < shares.size(); i++) {
            double estimate = estimates.get(i);
            assertThat((double) DoubleStream.of(values)
                                    .filter(value -> value < estimate)
                                    .count()
                            / values.length)
                    .isCloseTo(shares.get(i), within(0.001));
        }
        assertThat(Compute.approximateMedian(Int32Array.of(9, 1, 2, 4)).asDouble())
                .isEqualTo(3);
    }

    @Test
    void typedMethodsGiveJavaValues() {
        Array cities = StringArray.of(null, "Oslo", "Lima", "Oslo", "Rome", null);
        Array numbers = Int32Array.of(IntStream.range(0, Replay.MANY_ROWS).toArray());

        assertThat(Compute.countDistinct(cities)).isEqualTo(3);
        assertThat(Compute.count(cities, CountMode.ONLY_NULL)).isEqualTo(2);
        assertThat(Compute.firstLast(cities)).isEqualTo(new FirstLast(Scalar.of("Oslo"), Scalar.of("Rome")));
        assertThat(Compute.mode(cities, 2).field("mode").toList()).isEqualTo(list("Oslo", "Lima"));
        assertThat(Compute.index(cities, "Lima")).isEqualTo(2);
        assertThat(Compute.index(numbers, 100_000)).isEqualTo(100_000);
        assertThat(Compute.index(numbers, -5)).isEqualTo(-1);
        assertFails(() -> Compute.stddev(cities), TypeException.class, "stddev: it takes numbers, not string");
    }
}
