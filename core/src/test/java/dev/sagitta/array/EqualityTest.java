package dev.sagitta.array;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sagitta.core.internal.data.Chunks;
import dev.sagitta.core.internal.data.Equality;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.testing.RandomData;
import dev.sagitta.type.DataType;
import dev.sagitta.type.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class EqualityTest {
    @Test
    void everyNanIsEqualButTheZerosDiffer() {
        assertThat(Float64Array.of(Double.NaN, 1).equals(Float64Array.of(Double.longBitsToDouble(-1), 1)))
                .isTrue();
        assertThat(Float64Array.of(Double.NaN, 0.0).equals(Float64Array.of(Double.longBitsToDouble(-1), -0.0)))
                .isFalse();
    }

    @Test
    void theSameBytesCutDifferentlyAreNotEqual() {
        assertThat(StringArray.of("ab", "c").equals(StringArray.of("a", "bc"))).isFalse();
        assertThat(StringArray.of("a", "").equals(StringArray.of("a", null))).isFalse();
        assertThat(StringArray.of("a").equals(Array.ofValues(Types.largeString(), "a")))
                .isFalse();
    }

    @Test
    void dictionariesAreComparedByValue() {
        StringArray entries = StringArray.of("a", "a", null, "b");
        Array left = DictionaryArray.of(Int8Array.of(0, 2, 3), entries);
        assertThat(left.equals(DictionaryArray.of(Int8Array.of(1, null, 3), entries)))
                .isTrue();
        assertThat(left.equals(DictionaryArray.of(Int8Array.of(1, null, 0), entries)))
                .isFalse();
        assertThat(left.equals(DictionaryArray.of(Int8Array.of(1, null, 0), StringArray.of("b", "a"))))
                .isTrue();
    }

    static List<DataType> types() {
        return List.of(
                Types.bool(),
                Types.int16(),
                Types.string(),
                Types.largeBinary(),
                Types.stringView(),
                Types.list(Types.int8()),
                Types.dictionary(Types.int8(), Types.string()));
    }

    /// Long enough to be copied and compared in pieces, on several threads.
    @ParameterizedTest
    @MethodSource("types")
    void theFirstDifferenceOfLongArraysIsFound(DataType type) {
        RandomData data = new RandomData(3);
        List<Object> stock = data.values(type, 97);
        stock.set(0, null);
        stock.set(1, data.value(type));
        List<Object> values = new ArrayList<>(
                IntStream.range(0, 300_000).mapToObj(i -> stock.get(i % 97)).toList());
        try (Array whole = data.array(type, values);
                Scope scope = Scope.open()) {
            for (int row : new int[] {0, 65_535, 65_536, 200_001, 299_999}) {
                Object other = data.value(type);
                while (Objects.equals(RandomData.comparable(other), RandomData.comparable(values.get(row)))) {
                    other = data.value(type);
                }
                Array changed =
                        Array.concat(List.of(whole.slice(0, row), Array.ofValues(type, other), whole.slice(row + 1)));
                Array restored =
                        Array.concat(List.of(changed.slice(0, row), whole.slice(row, 1), changed.slice(row + 1)));
                restored.validate();
                assertThat(Equality.firstDifference(
                                Chunks.of(scope.pin(whole)), Chunks.of(scope.pin(changed)), values.size()))
                        .isEqualTo(row);
                assertThat(restored.equals(whole)).isTrue();
                assertThat(RandomData.comparable(restored.slice(299_900).toList()))
                        .isEqualTo(RandomData.comparable(values.subList(299_900, 300_000)));
            }
        }
    }
}
