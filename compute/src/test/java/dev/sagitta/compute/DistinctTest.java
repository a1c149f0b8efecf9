package dev.sagitta.compute;

import static dev.sagitta.compute.Replay.assertFails;
import static dev.sagitta.compute.Replay.assertGives;
import static dev.sagitta.compute.Replay.list;
import static dev.sagitta.compute.Replay.same;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sagitta.array.Array;
import dev.sagitta.array.Float32Array;
import dev.sagitta.array.Float64Array;
import dev.sagitta.array.Int32Array;
import dev.sagitta.array.StructArray;
import dev.sagitta.core.TypeException;
import dev.sagitta.type.Types;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DistinctTest {
    @ParameterizedTest
    @ValueSource(ints = {3, 20_000, 10_000_000})
    void valuesComeInOrderOfFirstAppearanceHoweverManyDiffer(int kinds) {
        Random random = new Random(kinds);
        List<String> values = Stream.generate(() -> random.nextInt(kinds))
                .map(n -> n % 50 == 0 ? null : "x".repeat(n % 20) + n)
                .limit(Replay.MANY_ROWS)
                .toList();
        Map<String, Long> counts = new LinkedHashMap<>();
        values.forEach(value -> counts.merge(value, 1L, Long::sum));
        Array text = Array.from(Types.string(), values);

        StructArray counted = same(() -> Compute.valueCounts(text));

        assertThat(counted.field("values").toList()).isEqualTo(new ArrayList<>(counts.keySet()));
        assertThat(counted.field("counts").toList()).isEqualTo(List.copyOf(counts.values()));
        assertGives(() -> Compute.dictionaryEncode(text), values);
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 3, 1L << 40})
    void integersNearOrFarApartAreCountedAlike(long step) {
        Random random = new Random(step);
        for (int kinds : new int[] {200, 70_000}) {
            List<Long> values = Stream.generate(() -> random.nextInt(kinds))
                    .map(n -> n % 7 == 1 ? null : (n - 100) * step)
                    .limit(Replay.MANY_ROWS)
                    .toList();
            Map<Long, Long> counts = new LinkedHashMap<>();
            values.forEach(value -> counts.merge(value, 1L, Long::sum));
            Array numbers = Replay.withJunkUnderNulls(Array.from(Types.int64(), values), random);

            StructArray counted = same(() -> Compute.valueCounts(numbers));

            assertThat(counted.field("values").toList()).isEqualTo(new ArrayList<>(counts.keySet()));
            assertThat(counted.field("counts").toList()).isEqualTo(List.copyOf(counts.values()));
            assertGives(() -> Compute.dictionaryEncode(numbers), values);
        }
    }

    @Test
    void shortKeysAreNotMistakenForLongerOnesThatFollow() {
        List<String> values = new ArrayList<>();
        for (List<String> stage :
                List.of(List.of("", "\0", "a"), List.of("a\0\0\0\0\0\0\1", "a", ""), List.of("a".repeat(40), "a"))) {
            Collections.nCopies(5000, stage).forEach(values::addAll);
        }
        Array text = Array.from(Types.string(), values);

        assertGives(() -> Compute.unique(text), values.stream().distinct().toList());
        assertGives(() -> Compute.dictionaryEncode(text), values);
    }

    @Test
    void everyNanIsOneValueAndTheZerosAreTwo() {
        Array values = Float64Array.of(Double.NaN, 0.0, -Double.NaN, -0.0, Double.longBitsToDouble(-1L));

        assertGives(() -> Compute.unique(values), list(Double.NaN, 0.0, -0.0));
    }

    @Test
    void aSetMayBeAJavaCollection() {
        Array values = Int32Array.of(4, null, 7);

        assertGives(() -> Compute.isIn(values, List.of(7, 8)), list(false, false, true));
        assertGives(() -> Compute.indexIn(values, List.of(8, 4)), list(1, null, null));
    }

    @Test
    void eachNumberOfASetMeetsANarrowFloatAsItWouldAlone() {
        Float32Array values = Float32Array.of(0f, 0.1f, 1f);
        Replay.assertGives(() -> Compute.isIn(values, List.of(1.0, 1e-300)), List.of(false, false, true));
        Replay.assertGives(() -> Compute.isIn(values, List.of(0.1, 1e300)), List.of(false, true, false));
        Replay.assertGives(() -> Compute.isIn(values, List.of()), List.of(false, false, false));
    }

    @Test
    void nestedValuesAreRefused() {
        Array lists = Array.ofValues(Types.list(Types.int8()));

        assertFails(() -> Compute.unique(lists), TypeException.class, "unique: it takes", "not list<int8>");
    }
}
