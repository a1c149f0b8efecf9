package dev.sagitta.array;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sagitta.core.TypeException;
import dev.sagitta.testing.RandomData;
import dev.sagitta.type.DataType;
import dev.sagitta.type.Types;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class PartsTest {
    private final Int32Array numbers = Int32Array.of(1, 2, 3, 4, 5);
    private final StringArray words = StringArray.of("a", "b", "c", "d", "e");

    @Test
    void listsMayStartAboveZero() {
        ListArray lists = ListArray.of(Int32Array.of(9, 2, 5, 5).slice(1), numbers);
        assertThat(lists.toList()).containsExactly(List.of(3, 4, 5), List.of());
        assertThat(List.of(lists.start(0), lists.size(0))).containsExactly(2L, 3L);
        assertThat(lists.get(0).equals(numbers.slice(2))).isTrue();
        assertThat(ListArray.of(Int64Array.of(0, 1), numbers).type()).isEqualTo(Types.largeList(Types.int32()));
        assertThat(ListArray.of(Int32Array.of(0), numbers).length()).isZero();
    }

    @Test
    void listViewsAndFixedSizeLists() {
        assertThat(ListArray.ofViews(Int32Array.of(3, 0), Int32Array.of(2, 4), numbers)
                        .toList())
                .hasToString("[[4, 5], [1, 2, 3, 4]]");
        assertThat(ListArray.ofViews(Int64Array.of(1), Int64Array.of(1), numbers)
                        .toList())
                .hasToString("[[2]]");
        assertThat(ListArray.ofFixedSize(2, numbers.slice(1)).toList()).hasToString("[[2, 3], [4, 5]]");
    }

    @Test
    void maps() {
        MapArray maps = MapArray.of(Int32Array.of(0, 2, 3), words.slice(2), numbers.slice(1, 3));
        assertThat(maps.toList()).containsExactly(Map.of("c", 2, "d", 3), Map.of("e", 4));
        assertThat(maps.keys().getObject(maps.asLists().start(1))).isEqualTo("e");
        assertThat(maps.values().getObject(2)).isEqualTo(4);
    }

    @Test
    void unions() {
        List<String> names = List.of("n", "w");
        assertThat(UnionArray.ofSparse(Int8Array.of(0, 1, 1, 0, 0), names, List.of(numbers, words))
                        .toList())
                .containsExactly(1, "b", "c", 4, 5);
        assertThat(UnionArray.ofDense(Int8Array.of(1, 0, 1), Int32Array.of(0, 3, 4), names, List.of(numbers, words))
                        .toList())
                .containsExactly("a", 4, "e");
    }

    @Test
    void aFieldIsNullWhereItsStructIs() {
        StructArray rows = StructArray.of(List.of("n", "w"), List.of(numbers, words))
                .withNulls(BooleanArray.of(false, false, true, null, false))
                .slice(1);
        assertThat(rows.field("w").toList()).isEqualTo(Arrays.asList("b", null, null, "e"));
        assertThat(rows.field("n").buffers().getFirst().address())
                .isEqualTo(numbers.buffers().getFirst().address());
    }

    @ParameterizedTest
    @MethodSource("dev.sagitta.array.ArrayPropertiesTest#seeds")
    void anyArrayTakesMoreNulls(int seed) {
        RandomData data = new RandomData(seed);
        DataType type = data.type(2);
        List<Object> values = data.values(type, data.pick(List.of(0, 1, 100)));
        List<Object> mask = data.values(Types.bool(), values.size());
        List<Object> expected = IntStream.range(0, values.size())
                .mapToObj(i -> Boolean.FALSE.equals(mask.get(i)) ? values.get(i) : null)
                .toList();
        Array masked = data.array(type, values)
                .withNulls(data.array(Types.bool(), mask).as(BooleanArray.class));
        masked.validate();
        assertThat(RandomData.comparable(masked.toList())).isEqualTo(RandomData.comparable(expected));
        // What lies under the new nulls plays no part.
        assertThat(masked.equals(Array.from(type, expected))).isTrue();
        assertThat(Array.concat(List.of(masked, masked)).slice(values.size()).equals(masked))
                .isTrue();
    }

    @Test
    void partsThatDoNotFitAreRefused() {
        assertThatThrownBy(() -> ListArray.of(Int32Array.of(0, 6), numbers))
                .hasMessageContaining("offsets run from 0 to 6");
        assertThatThrownBy(() -> ListArray.of(Int32Array.of(0, null), numbers))
                .hasMessageContaining("withNulls marks null rows");
        assertThatThrownBy(() -> ListArray.of(numbers.slice(5), numbers)).hasMessageContaining("at least one offset");
        assertThatThrownBy(() -> ListArray.ofViews(Int32Array.of(0), Int32Array.of(1, 1), numbers))
                .hasMessageContaining("lengths are 1 and 2");
        assertThatThrownBy(() -> ListArray.ofFixedSize(2, numbers)).hasMessage("5 values do not make whole lists of 2");
        assertThatThrownBy(() -> StructArray.of(List.of("n", "w"), List.of(numbers, words.slice(1))))
                .hasMessageContaining("it has 4 rows");
        assertThatThrownBy(() -> MapArray.of(Int32Array.of(0, 2), StringArray.of("a", null), numbers.slice(3)))
                .hasMessageContaining("\"key\", row 1: a null");
        assertThatThrownBy(() -> DictionaryArray.of(numbers, words)).hasMessageStartingWith("row 4: the index 5");
        assertThatThrownBy(() -> RunEndArray.of(Int8Array.of(1), words)).isInstanceOf(TypeException.class);
        assertThatThrownBy(() -> ExtensionArray.of(Types.uuid(), words))
                .hasMessageContaining("cannot be stored as string");
        assertThatThrownBy(() -> numbers.withNulls(BooleanArray.of(true)))
                .hasMessage("the mask has 1 rows, but the array has 5");
    }
}
