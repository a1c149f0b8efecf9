package dev.sagitta.array;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sagitta.core.ValueException;
import dev.sagitta.testing.RandomData;
import dev.sagitta.type.DataType;
import dev.sagitta.type.IntType;
import dev.sagitta.type.TimeUnit;
import dev.sagitta.type.Types;
import java.math.BigInteger;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class AccessTest {
    @Test
    void integersAreReadAtTheirExtremes() {
        for (IntType type : RandomData.integerTypes()) {
            long greatest = BigInteger.TWO
                            .pow(type.signed() || type.bits() == 64 ? type.bits() - 1 : type.bits())
                            .longValue()
                    - 1;
            long least = type.signed() ? -greatest - 1 : 0;
            IntegerArray<?, ?> array = (IntegerArray<?, ?>)
                    Array.ofValues(type, 1, least, greatest).slice(1);
            assertThat(List.of(array.getLong(0), array.getLong(1))).containsExactly(least, greatest);
            assertThat(array.getDouble(1)).isEqualTo((double) greatest);
        }
        UInt64Array huge = UInt64Array.of(BigInteger.TWO.pow(63));
        assertThat(huge.getBits(0)).isEqualTo(Long.MIN_VALUE);
        assertThat(huge.getDouble(0)).isEqualTo(0x1p63);
        assertThatThrownBy(() -> huge.getLong(0)).hasMessage("row 0: 9223372036854775808 does not fit a long; use get");
    }

    @Test
    void aPrimitiveReadOfANullOrAMissingRowIsAnError() {
        Float64Array array = Float64Array.of(1, 2, null, 4).slice(1, 2);
        assertThatThrownBy(() -> array.get(1))
                .isInstanceOf(ValueException.class)
                .hasMessageStartingWith("row 1: the value is null");
        assertThatThrownBy(array::toArray).hasMessageStartingWith("row 1: the value is null");
        assertThatThrownBy(() -> array.get(2)).hasMessage("there is no row 2 among 2");
        assertThatThrownBy(() -> array.isNull(-1)).hasMessage("there is no row -1 among 2");
        assertThatThrownBy(() -> array.as(StringArray.class))
                .hasMessage("an array of float64 has the class Float64Array, not StringArray");
        assertThat(array).containsExactly(2.0, null);
    }

    @Test
    void timestampsAreShownInTheirZone() {
        TimestampArray paris = TimestampArray.of(
                Types.timestamp(TimeUnit.SECOND, "Europe/Paris"),
                Instant.parse("2024-03-31T00:59:59Z"),
                Instant.parse("2024-03-31T01:00:00Z"),
                null);
        assertThat(paris.getLocalDateTime(0)).isEqualTo("2024-03-31T01:59:59");
        assertThat(paris.getZonedDateTime(1)).hasToString("2024-03-31T03:00+02:00[Europe/Paris]");
        assertThat(paris.getZonedDateTime(2)).isNull();
        assertThat(timestamp(Types.timestamp(TimeUnit.SECOND, "+07:30"), 0).getLocalDateTime(0))
                .isEqualTo("1970-01-01T07:30");
        assertThatThrownBy(() -> timestamp(Types.timestamp(TimeUnit.SECOND), 0).getInstant(0))
                .hasMessageContaining("has no zone");
        assertThatThrownBy(() ->
                        timestamp(Types.timestamp(TimeUnit.SECOND, "Mars"), 0).getZonedDateTime(0))
                .hasMessageContaining("\"Mars\" is unknown");
    }

    @Test
    void aCountBeyondJavaTimeIsStillReadable() {
        TimestampArray far = timestamp(Types.timestamp(TimeUnit.SECOND), Long.MAX_VALUE);
        assertThatThrownBy(() -> far.get(0)).isInstanceOf(ValueException.class).hasMessageContaining("use getLong");
        assertThat(far.getLong(0)).isEqualTo(Long.MAX_VALUE);
    }

    @Test
    void slicesStopAtTheEndAndCompose() {
        Int32Array digits = Int32Array.of(IntStream.range(0, 10).toArray());
        assertThat(digits.slice(8, 100).toArray()).containsExactly(8, 9);
        assertThat(digits.slice(2).slice(3, 2).toArray()).containsExactly(5, 6);
        assertThat(digits.slice(10).length()).isZero();
        assertThatThrownBy(() -> digits.slice(11, 0)).hasMessage("cannot slice 0 rows from row 11 of 10");
    }

    @Test
    void aChunkedArrayFindsRowsPastEmptyChunks() {
        StringArray none = StringArray.of();
        ChunkedArray column = ChunkedArray.of(none, StringArray.of("a", null), none, none, StringArray.of("c"), none);
        assertThat(column.getScalar(2)).isEqualTo(Scalar.of("c"));
        assertThat(column.isNull(1)).isTrue();
        assertThat(column.slice(1).toList()).containsExactly(null, "c");
        assertThatThrownBy(() -> ChunkedArray.of(none, Int8Array.of(1))).hasMessage("array 1 is int8, not string");
    }

    @Test
    void nullsAreFoundInsideDictionariesAndRuns() {
        Array codes = DictionaryArray.of(Int8Array.of(0, 1, null), StringArray.of("a", null));
        assertThat(codes.nullCount()).isEqualTo(2);
        assertThat(codes.isNull(1)).isTrue();
        Array runs = RunEndArray.of(Int64Array.of(2, 1L << 40), StringArray.of("a", null));
        assertThat(runs.slice(1).nullCount()).isEqualTo((1L << 40) - 2);
        assertThat(runs.equals(runs.retain())).isTrue();
    }

    private static TimestampArray timestamp(DataType type, long count) {
        return Array.ofValues(type, count).as(TimestampArray.class);
    }
}
