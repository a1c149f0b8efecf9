package dev.sagitta.array;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sagitta.core.SagittaException;
import dev.sagitta.core.Validation;
import dev.sagitta.testing.Leaks;
import dev.sagitta.testing.RandomData;
import dev.sagitta.type.DataType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ArrayPropertiesTest {
    static IntStream seeds() {
        return IntStream.range(0, 200);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void anArrayGivesBackTheValuesItWasBuiltFrom(int seed) {
        RandomData data = new RandomData(seed);
        DataType type = data.type(3);
        List<Object> values = data.values(type, data.random().nextInt(150));
        Leaks.assertNone(() -> {
            try (Array array = data.array(type, values)) {
                assertHolds(array, values);
            }
        });
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void aSliceBehavesAsItsCopy(int seed) {
        RandomData data = new RandomData(seed);
        DataType type = data.type(3);
        List<Object> values = data.values(type, 100);
        int from = data.random().nextInt(100);
        List<Object> part = values.subList(from, data.random().nextInt(from, 101));

        Array slice = data.array(type, values).slice(from, part.size());

        assertHolds(slice, part);
        assertThat(slice.equals(Array.from(type, part))).isTrue();
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void concatenationKeepsEveryValueInOrder(int seed) {
        RandomData data = new RandomData(seed);
        DataType type = data.type(3);
        List<Object> values = data.values(type, data.random().nextInt(200));
        Leaks.assertNone(() -> {
            try (ChunkedArray chunks = data.chunked(type, values);
                    Array combined = chunks.combine()) {
                assertHolds(chunks, values);
                assertHolds(combined, values);
            }
        });
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void columnsAreEqualExactlyWhenTheirValuesAre(int seed) {
        RandomData data = new RandomData(seed);
        DataType type = data.type(3);
        List<Object> values = data.values(type, 80);
        List<Object> changed = new ArrayList<>(values);
        changed.set(data.random().nextInt(80), data.values(type, 1).getFirst());

        assertThat(data.chunked(type, values)).isEqualTo(data.chunked(type, values));
        assertThat(data.chunked(type, values).equals(data.chunked(type, changed)))
                .isEqualTo(RandomData.comparable(values).equals(RandomData.comparable(changed)));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void everyTypeHasAnArrayOfNulls(int seed) {
        assertHolds(Array.nulls(new RandomData(seed).type(3), 70), Collections.nCopies(70, null));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void aRefusedValueLeavesABuilderAsItWas(int seed) {
        RandomData data = new RandomData(seed);
        DataType type = data.type(3);
        List<Object> values = data.values(type, 40);
        List<Object> refused = new ArrayList<>(data.values(type, 20));
        refused.add(new Object());
        ArrayBuilder<?> builder = ArrayBuilder.of(type).appendAll(values.subList(0, 20));

        assertThatThrownBy(() -> builder.appendAll(refused)).isInstanceOf(SagittaException.class);

        assertHolds(builder.appendAll(values.subList(20, 40)).build(), values);
    }

    private static void assertHolds(Column column, List<Object> values) {
        column.validate(Validation.STRICT);
        assertThat(LongStream.range(0, column.length()).mapToObj(column::isNull))
                .isEqualTo(values.stream().map(Objects::isNull).toList());
        assertThat(RandomData.comparable(column.toList()))
                .as("%s", column.type())
                .isEqualTo(RandomData.comparable(values));
        assertThat(column.nullCount())
                .isEqualTo(values.stream().filter(Objects::isNull).count());
    }
}
