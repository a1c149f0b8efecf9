package dev.sagitta.compute;

import static dev.sagitta.compute.Replay.assertFails;
import static dev.sagitta.compute.Replay.assertGives;
import static dev.sagitta.compute.Replay.list;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sagitta.array.Array;
import dev.sagitta.array.ChunkedArray;
import dev.sagitta.array.Float64Array;
import dev.sagitta.array.Int32Array;
import dev.sagitta.array.Int8Array;
import dev.sagitta.core.ArgumentException;
import dev.sagitta.core.ExecutionContext;
import dev.sagitta.core.ValueException;
import dev.sagitta.testing.RandomData;
import dev.sagitta.type.DecimalType;
import dev.sagitta.type.FloatType;
import dev.sagitta.type.Types;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class NumberFunctionsTest {
    @Test
    void failuresNameTheRowAndTheValue() {
        Int32Array values = Int32Array.of(1, null, Integer.MIN_VALUE);
        assertFails(() -> Compute.abs(values), ValueException.class, "abs, row 2: -(-2147483648) overflows int32");
        assertFails(
                () -> Compute.power(values, 2), ValueException.class, "row 2: -2147483648 to the power of 2 overflows");
        assertFails(() -> Compute.round(values, -1), ValueException.class, "row 2: -2147483648 overflows int32");
        assertFails(() -> Compute.shiftLeft(values, 32), ValueException.class, "row 0: int32 cannot be shifted by 32");
        assertFails(() -> Compute.lnChecked(values), ValueException.class, "ln_checked, row 2", "domain");
        ChunkedArray chunks = ChunkedArray.of(Int32Array.of(-2), Int32Array.of(0, Integer.MIN_VALUE));
        assertFails(() -> Compute.cumulativeSum(chunks), ValueException.class, "row 2");
    }

    @ParameterizedTest
    @EnumSource(RoundMode.class)
    void decimalsOfEveryWidthRoundAsBigDecimalDoes(RoundMode mode) {
        Random random = new Random(mode.ordinal());
        for (DecimalType type : List.of(
                Types.decimal32(9, 3), Types.decimal64(18, 3), Types.decimal128(38, 25), Types.decimal256(76, 40))) {
            List<BigDecimal> values = IntStream.range(0, 200)
                    .mapToObj(_ -> new BigDecimal(
                            new BigInteger(1 + random.nextInt(3 * type.precision() - 6), random)
                                    .multiply(BigInteger.valueOf(random.nextBoolean() ? 5 : -5)),
                            type.scale()))
                    .toList();
            for (int digits : new int[] {type.scale() - 1, 1, -1}) {
                Array column = Array.from(type, values);
                assertGives(
                        () -> Compute.round(column, digits, mode),
                        values.stream()
                                .map(value -> rounded(value, digits, mode).setScale(type.scale()))
                                .toList());
            }
        }
    }

    @ParameterizedTest
    @EnumSource(RoundMode.class)
    void floatsRoundAlikeOnEveryPath(RoundMode mode) {
        RandomData data = new RandomData(mode.ordinal());
        for (FloatType type : List.of(Types.float16(), Types.float32(), Types.float64())) {
            Array values = data.array(type, 300);
            for (int digits : new int[] {0, 3, -3, 400}) {
                assertThat(Replay.same(() -> Compute.round(values, digits, mode))
                                .nullCount())
                        .isEqualTo(values.nullCount());
            }
        }
    }

    @Test
    void aFloatThatRoundsPastItsRangeFails() {
        Float64Array values = Float64Array.of(Double.POSITIVE_INFINITY, Double.MAX_VALUE);
        Array halves = Array.ofValues(Types.float16(), 1, 65504);
        assertFails(() -> Compute.round(values, -308), ValueException.class, "row 1", "overflows float64");
        assertFails(() -> Compute.roundToMultiple(halves, 1000), ValueException.class, "row 1", "overflows float16");
        Int32Array digits = Int32Array.of(-3, -3);
        assertFails(() -> Compute.roundBinary(halves, digits), ValueException.class, "row 1");
    }

    @Test
    void roundingHandlesWhatScalingLoses() {
        Float64Array extremes = Float64Array.of(1e308, Double.MIN_VALUE);
        Float64Array tiny = Float64Array.of(Double.MIN_VALUE);
        Int8Array small = Int8Array.of((byte) 99);
        assertGives(() -> Compute.round(extremes, 2), list(1e308, 0.0));
        assertGives(() -> Compute.round(tiny, -2, RoundMode.UP), list(100.0));
        assertGives(() -> Compute.round(small, -30), list((byte) 0));
        assertFails(() -> Compute.roundToMultiple(small, 0.5), ArgumentException.class, "0.5 has more digits");
        assertFails(() -> Compute.roundToMultiple(small, 0), ArgumentException.class, "positive");
    }

    @Test
    void everyRealFunctionAgreesWithItsScalarTwinWithinTwoUlp() {
        Float64Array values = Float64Array.of(
                new Random(1).doubles(50_000, -4, 4).map(x -> x * x * x).toArray());
        for (String name :
                "sqrt exp expm1 ln log2 log10 log1p sin cos tan asin acos atan sinh cosh tanh asinh acosh atanh"
                        .split(" ")) {
            Float64Array vector = (Float64Array) Compute.call(name, values);
            Float64Array scalar =
                    (Float64Array) ExecutionContext.current().withSimd(false).call(() -> Compute.call(name, values));
            for (long row = 0; row < values.length(); row++) {
                double expected = scalar.get(row);
                if (Double.compare(vector.get(row), expected) != 0) {
                    assertThat(Math.abs(vector.get(row) - expected))
                            .as("%s(%s)", name, values.get(row))
                            .isLessThanOrEqualTo(2 * Math.ulp(expected));
                }
            }
        }
    }

    private static BigDecimal rounded(BigDecimal value, int digits, RoundMode mode) {
        boolean negative = value.signum() < 0;
        BigDecimal even = value.setScale(digits, RoundingMode.HALF_EVEN);
        return value.setScale(
                digits,
                switch (mode) {
                    case DOWN -> RoundingMode.FLOOR;
                    case UP -> RoundingMode.CEILING;
                    case TOWARDS_ZERO -> RoundingMode.DOWN;
                    case TOWARDS_INFINITY -> RoundingMode.UP;
                    case HALF_DOWN -> negative ? RoundingMode.HALF_UP : RoundingMode.HALF_DOWN;
                    case HALF_UP -> negative ? RoundingMode.HALF_DOWN : RoundingMode.HALF_UP;
                    case HALF_TOWARDS_ZERO -> RoundingMode.HALF_DOWN;
                    case HALF_TOWARDS_INFINITY -> RoundingMode.HALF_UP;
                    case HALF_TO_EVEN -> RoundingMode.HALF_EVEN;
                    case HALF_TO_ODD ->
                        even.equals(value.setScale(digits, RoundingMode.HALF_UP))
                                ? RoundingMode.HALF_DOWN
                                : RoundingMode.HALF_UP;
                });
    }
}
