package dev.sagitta.compute;

import static dev.sagitta.compute.Replay.assertFails;
import static dev.sagitta.compute.Replay.assertGives;
import static dev.sagitta.compute.Replay.list;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sagitta.array.Array;
import dev.sagitta.array.BooleanArray;
import dev.sagitta.array.ChunkedArray;
import dev.sagitta.array.DateArray;
import dev.sagitta.array.DecimalArray;
import dev.sagitta.array.Float32Array;
import dev.sagitta.array.Float64Array;
import dev.sagitta.array.Int32Array;
import dev.sagitta.array.Int64Array;
import dev.sagitta.array.Int8Array;
import dev.sagitta.array.Interval;
import dev.sagitta.array.Scalar;
import dev.sagitta.array.UInt64Array;
import dev.sagitta.core.TypeException;
import dev.sagitta.core.ValueException;
import dev.sagitta.testing.RandomData;
import dev.sagitta.type.BinaryKind;
import dev.sagitta.type.DataType;
import dev.sagitta.type.IntervalType;
import dev.sagitta.type.StringType;
import dev.sagitta.type.TimeUnit;
import dev.sagitta.type.Types;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.Period;
import java.util.List;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class ComparisonTest {
    enum Operation {
        EQUAL(Compute::equal, order -> order == 0),
        NOT_EQUAL(Compute::notEqual, order -> order != 0),
        LESS(Compute::less, order -> order < 0),
        LESS_EQUAL(Compute::lessEqual, order -> order <= 0),
        GREATER(Compute::greater, order -> order > 0),
        GREATER_EQUAL(Compute::greaterEqual, order -> order >= 0);

        final BiFunction<Array, Object, Array> call;
        final IntPredicate holds;

        Operation(BiFunction<Array, Object, Array> call, IntPredicate holds) {
            this.call = call;
            this.holds = holds;
        }

        Boolean answer(Object left, Object right) {
            if (left == null || right == null) {
                return null;
            }
            return NaiveOrder.isNaN(left) || NaiveOrder.isNaN(right)
                    ? this == NOT_EQUAL
                    : holds.test(NaiveOrder.compare(left, right));
        }
    }

    static Stream<Object[]> pairs() {
        Stream<Object[]> same = NaiveOrder.types().stream().map(type -> new Object[] {type, type});
        return Stream.concat(
                same,
                Stream.of(
                        new Object[] {Types.int8(), Types.uint32()},
                        new Object[] {Types.uint64(), Types.int64()},
                        new Object[] {Types.int16(), Types.float32()},
                        new Object[] {Types.float16(), Types.float64()},
                        new Object[] {Types.decimal32(9, 2), Types.decimal128(38, 10)},
                        new Object[] {Types.decimal256(50, 5), Types.int64()},
                        new Object[] {Types.date32(), Types.date64()},
                        new Object[] {Types.time(TimeUnit.SECOND), Types.time(TimeUnit.NANOSECOND)},
                        new Object[] {Types.string(), Types.stringView()},
                        new Object[] {Types.binaryView(), Types.fixedSizeBinary(19)},
                        new Object[] {Types.largeString(), Types.dictionary(Types.int8(), Types.string())},
                        new Object[] {Types.dictionary(Types.uint16(), Types.string()), Types.string()},
                        new Object[] {Types.runEndEncoded(Types.int32(), Types.int64()), Types.int64()}));
    }

    @ParameterizedTest
    @MethodSource("pairs")
    void agreesWithJavasOwnOrder(DataType leftType, DataType rightType) {
        RandomData data = new RandomData(("" + leftType + rightType).hashCode());
        List<Object> left = data.values(leftType, 200);
        List<Object> right = data.values(rightType, 200);
        for (int row = 0; row < 200 && leftType.equals(rightType); row += 3) {
            right.set(row, left.get(row));
        }
        Array lefts = data.array(leftType, left);
        ChunkedArray rights = data.chunked(rightType, right);
        Scalar one = Scalar.of(
                rightType, right.stream().filter(Objects::nonNull).findFirst().orElseThrow());

        for (Operation operation : Operation.values()) {
            assertGives(
                    () -> operation.call.apply(lefts, rights),
                    IntStream.range(0, 200)
                            .mapToObj(row -> operation.answer(left.get(row), right.get(row)))
                            .toList());
            assertGives(
                    () -> operation.call.apply(lefts, one),
                    left.stream()
                            .map(value -> operation.answer(value, one.value()))
                            .toList());
        }
    }

    @Test
    void textIsOrderedByBytesHoweverLongTheCommonStart() {
        List<String> ascending = List.of(
                "",
                "\0",
                "\0\0",
                "a",
                "a\0",
                "abcd",
                "abcd\0",
                "abcdefgh",
                "abcdefgh\0",
                "abcdefghijklmnop",
                "abcdefghijklmnopq",
                "abcdefghijklmnoq",
                "\uFFFD",
                "🙂");
        for (BinaryKind kind : BinaryKind.values()) {
            Array text = Array.from(new StringType(kind), ascending);
            for (int pivot = 0; pivot < ascending.size(); pivot++) {
                int at = pivot;
                assertGives(
                        () -> Compute.less(text, ascending.get(at)),
                        IntStream.range(0, ascending.size())
                                .mapToObj(row -> row < at)
                                .toList());
                assertGives(
                        () -> Compute.equal(text, ascending.get(at)),
                        IntStream.range(0, ascending.size())
                                .mapToObj(row -> row == at)
                                .toList());
            }
        }
    }

    @Test
    void aJavaValueIsComparedAsItWasWritten() {
        assertThat(Compute.equal(Float32Array.of(0.1), 0.1)).isEqualTo(BooleanArray.of(true));
        assertThat(Compute.equal(DecimalArray.of(Types.decimal(30, 20), 9.99), 9.99))
                .isEqualTo(BooleanArray.of(true));
        assertThat(Compute.greater(Int8Array.of(1, 2), 1.5)).isEqualTo(BooleanArray.of(false, true));
        assertThat(Compute.less(Int8Array.of(127), 1000)).isEqualTo(BooleanArray.of(true));
        assertThat(Compute.greater(UInt64Array.of(0), -1)).isEqualTo(BooleanArray.of(true));
        assertThat(Compute.less(
                        Array.ofValues(Types.timestamp(TimeUnit.MICROSECOND, "UTC"), Instant.EPOCH),
                        Instant.EPOCH.plusNanos(1)))
                .isEqualTo(BooleanArray.of(true));
        assertThat(Compute.greaterEqual(
                        Array.ofValues(Types.timestamp(TimeUnit.SECOND), LocalDateTime.of(2024, 1, 1, 0, 0)),
                        LocalDate.of(2024, 1, 1)))
                .isEqualTo(BooleanArray.of(true));
    }

    @Test
    void valuesThatNoOneTypeHoldsAreComparedExactly() {
        Array nanos = Array.ofValues(Types.timestamp(TimeUnit.NANOSECOND), Long.MAX_VALUE, null, 0L);
        Array large = Int64Array.of((1L << 53) + 1, 1L << 53, Long.MAX_VALUE, Long.MIN_VALUE, 1);
        Array reals = Float64Array.of(0x1p53, 0x1p53, 0x1p63, Double.NEGATIVE_INFINITY, Double.NaN);

        assertGives(() -> Compute.less(nanos, LocalDate.of(9999, 12, 31)), list(true, null, true));
        assertGives(() -> Compute.greater(large, reals), list(true, false, false, true, false));
        assertGives(() -> Compute.notEqual(reals, large), list(true, false, true, true, true));
    }

    @Test
    void aNumberTooSmallForTheColumnIsNotTakenForZero() {
        Float32Array zero = Float32Array.of(0);

        assertThat(Compute.greater(zero, -1e-50)).isEqualTo(BooleanArray.of(true));
        assertFails(() -> Compute.divide(zero, 1e-50), ValueException.class, "1.0E-50 does not fit float32");
    }

    @Test
    void intervalsAreEqualOrNotButHaveNoOrder() {
        Array intervals = Array.ofValues(
                Types.interval(IntervalType.Unit.MONTH_DAY_NANO), new Interval(1, 0, 0), new Interval(1, 0, 5), null);

        assertGives(() -> Compute.equal(intervals, Period.ofMonths(1)), list(true, false, null));
        assertFails(() -> Compute.less(intervals, intervals), TypeException.class, "less: it takes");
    }

    @Test
    void numbersAreNotComparedWithTextOrDates() {
        Array numbers = Int32Array.of(1);
        Array dates = DateArray.of(LocalDate.EPOCH);

        assertFails(() -> Compute.equal(numbers, "1"), TypeException.class, "int32 and string");
        assertFails(() -> Compute.equal(dates, 0), TypeException.class, "date32 and int32");
    }

    @Test
    void threadsGiveWhatOneThreadGives() {
        Array values = Replay.repeated(Float64Array.of(1, null, 3)).slice(1, Replay.MANY_ROWS - 2);

        assertThat(Compute.sum(Replay.same(() -> Compute.greater(values, 2))).asLong())
                .isEqualTo(Replay.MANY_ROWS / 3);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 63, 64, 200, 70_000})
    void logicIsJavasAndANullGivesANull(int length) {
        RandomData data = new RandomData(length);
        List<Object> left = data.values(Types.bool(), length);
        List<Object> right = data.values(Types.bool(), length);
        Array a = data.array(Types.bool(), left);
        Array b = data.array(Types.bool(), right);
        Function<BinaryOperator<Boolean>, List<Boolean>> naive = operator -> IntStream.range(0, length)
                .mapToObj(row -> left.get(row) instanceof Boolean x && right.get(row) instanceof Boolean y
                        ? operator.apply(x, y)
                        : null)
                .toList();

        assertGives(() -> Compute.and(a, b), naive.apply((x, y) -> x && y));
        assertGives(() -> Compute.or(a, b), naive.apply((x, y) -> x || y));
        assertGives(() -> Compute.xor(a, b), naive.apply((x, y) -> x ^ y));
        assertGives(() -> Compute.andNot(a, b), naive.apply((x, y) -> x && !y));
        assertGives(
                () -> Compute.not(a),
                left.stream()
                        .map(value -> value instanceof Boolean x ? (Object) !x : null)
                        .toList());
        assertGives(() -> Compute.and(a, true), left);
    }
}
