package dev.sagitta.core.internal.data;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sagitta.array.Array;
import dev.sagitta.array.DictionaryArray;
import dev.sagitta.array.Int32Array;
import dev.sagitta.array.Int8Array;
import dev.sagitta.array.ListArray;
import dev.sagitta.array.NullArray;
import dev.sagitta.array.StringArray;
import dev.sagitta.core.Validation;
import dev.sagitta.core.ValueException;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.testing.Leaks;
import dev.sagitta.testing.RandomData;
import dev.sagitta.type.DataType;
import dev.sagitta.type.DictionaryType;
import dev.sagitta.type.Field;
import dev.sagitta.type.Types;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class GatherTest {
    private static final DictionaryType WORDS = Types.dictionary(Types.int8(), Types.string());

    static IntStream seeds() {
        return IntStream.range(0, 300);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void rangesAndNullsComeInTheOrderAsked(int seed) {
        RandomData data = new RandomData(seed);
        DataType type = data.type(3);
        List<List<Object>> values = List.of(data.values(type, 90), data.values(type, 90));
        Leaks.assertNone(() -> {
            try (Array first = data.array(type, values.get(0));
                    Array second = data.array(type, values.get(1));
                    Ranges ranges = new Ranges();
                    Scope scope = Scope.open()) {
                List<Object> expected = new ArrayList<>();
                for (int i = data.random().nextInt(12); i > 0; i--) {
                    int source = data.random().nextInt(Ranges.NULLS, 2);
                    int from = data.random().nextInt(90);
                    int length = data.random().nextInt(91 - from);
                    ranges.add(source, from, length);
                    expected.addAll(
                            source == Ranges.NULLS
                                    ? Collections.nCopies(length, null)
                                    : values.get(source).subList(from, from + length));
                }
                try (Array result =
                        Handles.array(Gather.copy(type, List.of(scope.pin(first), scope.pin(second)), ranges, scope))) {
                    result.validate(Validation.STRICT);
                    assertThat(RandomData.comparable(result.toList())).isEqualTo(RandomData.comparable(expected));
                }
            }
        });
    }

    @Test
    void overlappingListViewsDoNotMultiplyTheirElements() {
        int[] starts = IntStream.range(0, 1000).toArray();
        ListArray windows = ListArray.ofViews(
                Int32Array.of(starts),
                Int32Array.of(IntStream.of(starts).map(_ -> 500).toArray()),
                Int32Array.of(IntStream.range(0, 1500).toArray()));
        ListArray joined = Array.concat(List.of(windows.slice(10), windows));
        joined.validate();
        assertThat(joined.values().length()).isLessThanOrEqualTo(3000);
        assertThat(joined.getObject(0))
                .isEqualTo(IntStream.range(10, 510).boxed().toList());
        assertThat(joined.getObject(991))
                .isEqualTo(IntStream.range(1, 501).boxed().toList());
    }

    @Test
    void offsetsThatWouldOverflowAreRefused() {
        ListArray huge = ListArray.of(Int32Array.of(0, Integer.MAX_VALUE), NullArray.ofLength(Integer.MAX_VALUE));
        assertThatThrownBy(() -> Array.concat(List.of(huge, huge)))
                .isInstanceOf(ValueException.class)
                .hasMessageContaining("use a large or view type");
    }

    @Test
    void differentDictionariesAreMergedWithoutRepeats() {
        DictionaryArray merged = (DictionaryArray) Array.concat(List.of(
                Array.ofValues(WORDS, "a", "b"),
                Array.ofValues(WORDS, "c", null, "a"),
                Array.ofValues(WORDS, "a", "b", "c", "d"),
                Array.ofValues(WORDS, "d")));
        assertThat(merged.dictionary().toList()).hasToString("[a, b, c, d]");
        assertThat(merged.indices().toList()).hasToString("[0, 1, 2, null, 0, 0, 1, 2, 3, 3]");
    }

    @Test
    void mergedIndicesThatWouldOverflowAreRefused() {
        assertThat(Array.concat(List.of(words(0, 100), words(50, 128))).getObject(177))
                .isEqualTo("127");
        assertThatThrownBy(() -> Array.concat(List.of(words(0, 100), words(50, 129))))
                .hasMessageContaining("129 different entries together, which int8 cannot index");
    }

    @Test
    void orderedDictionariesMergeOnlyIfTheOrderHolds() {
        assertThat(Array.concat(List.of(ordered("low", "mid"), ordered("mid", "high")))
                        .dictionary()
                        .toList())
                .hasToString("[low, mid, high]");
        assertThatThrownBy(() -> Array.concat(List.of(ordered("low", "high"), ordered("mid", "high"))))
                .hasMessageContaining("ordered dictionaries");
    }

    @Test
    void aRefusedDictionaryLeavesAMergerAsItWas() {
        DictionaryArray first = ordered("a", "b");
        try (DictionaryMerger merger = new DictionaryMerger(first.type());
                Scope scope = Scope.open()) {
            merger.reindex(scope.pin(first), scope);
            assertThatThrownBy(() -> merger.reindex(scope.pin(ordered("c", "a")), scope))
                    .isInstanceOf(ValueException.class);
            assertThat(Handles.array(merger.reindex(scope.pin(ordered("b", "c")), scope))
                            .toList())
                    .hasToString("[1, 2]");
            assertThat(Handles.array(merger.entries(0, scope)).toList()).hasToString("[a, b, c]");
        }
    }

    @Test
    void rowsOfADenseUnionThatShareAValueKeepSharingIt() {
        Array shared = Array.fromBuffers(
                Types.denseUnion(Field.of("text", Types.string())),
                1000,
                null,
                List.of(MemorySegment.ofArray(new byte[1000]), MemorySegment.ofArray(new int[1000])),
                List.of(StringArray.of("once")));
        Array twice = Array.concat(List.of(shared, shared));
        assertThat(twice.toList()).isEqualTo(Collections.nCopies(2000, "once"));
        assertThat(twice.children().getFirst().length()).isEqualTo(2);
    }

    private static Array words(int from, int to) {
        return Array.from(
                WORDS, IntStream.range(from, to).mapToObj(String::valueOf).toList());
    }

    private static DictionaryArray ordered(String first, String second) {
        return DictionaryArray.of(Int8Array.of(0, 1), StringArray.of(first, second), true);
    }
}
