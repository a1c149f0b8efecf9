package dev.sagitta.compute;

import static dev.sagitta.compute.Replay.assertFails;
import static dev.sagitta.compute.Replay.assertGives;
import static dev.sagitta.compute.Replay.list;
import static dev.sagitta.compute.Replay.same;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.sagitta.array.Array;
import dev.sagitta.array.BooleanArray;
import dev.sagitta.array.Int32Array;
import dev.sagitta.array.Int64Array;
import dev.sagitta.compute.internal.aggregate.Accumulator;
import dev.sagitta.compute.internal.aggregate.Aggregate;
import dev.sagitta.compute.internal.aggregate.AggregateDefinitions;
import dev.sagitta.compute.internal.function.Call;
import dev.sagitta.compute.internal.function.Options;
import dev.sagitta.compute.internal.function.Registry;
import dev.sagitta.core.ArgumentException;
import dev.sagitta.core.Validation;
import dev.sagitta.core.ValueException;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Handles;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.testing.Leaks;
import dev.sagitta.testing.RandomData;
import dev.sagitta.type.DataType;
import dev.sagitta.type.Types;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class GroupedAggregateTest {
    static Stream<Named<Aggregate>> aggregates() {
        return AggregateDefinitions.aggregates().stream()
                .filter(aggregate -> !aggregate.name().equals("count_all"))
                .map(aggregate -> Named.of(aggregate.name(), aggregate));
    }

    @ParameterizedTest
    @MethodSource("aggregates")
    void noResultDependsOnThreadsOrLeaks(Aggregate aggregate) {
        Random random = new Random(1);
        Array values = valuesFor(aggregate, Replay.MANY_ROWS, random);
        Array ids = Int32Array.of(random.ints(Replay.MANY_ROWS, 2, 40).toArray());

        Array results = same(() -> grouped(aggregate.name(), values, ids));

        results.validate(Validation.STRICT);
        assertThat(results.length()).isEqualTo(40);
        Leaks.assertNone(() -> grouped(aggregate.name(), values, ids).close());
    }

    @ParameterizedTest
    @MethodSource("aggregates")
    void statesMergeWhereGroupsHaveOtherNumbers(Aggregate aggregate) {
        Array values = valuesFor(aggregate, 8, new Random(2));
        Array expected = grouped(aggregate.name(), values, Int32Array.of(0, 0, 0, 2, 0, 1, 2, 0));

        try (Scope scope = Scope.open()) {
            Options options = Call.of(Registry.find("hash_" + aggregate.name()), list(values, values), scope)
                    .options();
            ArrayData rows = scope.pin(values);
            try (Accumulator first = aggregate.accumulator().apply(values.type(), options);
                    Accumulator second = aggregate.accumulator().apply(values.type(), options)) {
                first.add(rows.slice(0, 3));
                second.add(rows.slice(3, 2), scope.pin(Int32Array.of(0, 1)).rows(0), 2);
                second.add(rows.slice(5, 3), scope.pin(Int32Array.of(2, 0, 1)).rows(0), 3);
                first.merge(second, null, scope.pin(Int32Array.of(2, 0, 1)).rows(0), 3);
                List<?> merged = Handles.array(first.finish(3, scope)).toList();

                for (int group = 0; group < 3; group++) {
                    if (expected.getObject(group) instanceof Double real) {
                        assertThat((Double) merged.get(group)).isCloseTo(real, within(1e-12));
                    } else {
                        assertThat(merged.get(group)).isEqualTo(expected.getObject(group));
                    }
                }
            }
        }
    }

    @Test
    void listsAndEndsTakeAnyType() {
        for (int seed = 0; seed < 60; seed++) {
            RandomData data = new RandomData(seed);
            DataType type = data.type(2);
            Array values = data.array(type, 6);
            List<?> rows = values.toList();
            Array ids = Int32Array.of(1, 0, 1, 0, 1, 0);

            assertGives(
                    () -> grouped("list", values, ids),
                    list(list(rows.get(1), rows.get(3), rows.get(5)), list(rows.get(0), rows.get(2), rows.get(4))));
            assertGives(() -> (Array) Compute.call("hash_last", values, ids, false, 0), list(rows.get(5), rows.get(4)));
        }
    }

    @Test
    void distinctValuesSurviveThinning() {
        int rows = 1_300_000;
        Array values =
                Int32Array.of(IntStream.range(0, rows).map(row -> row % 999).toArray());
        Array ids = Int32Array.of(IntStream.range(0, rows)
                .map(row -> row == rows - 1 ? 2 : row % 2)
                .toArray());

        assertGives(() -> grouped("count_distinct", values, ids), list(999L, 999L, 1L));
    }

    @Test
    void aSliceGroupsAsItsCopyDoes() {
        Array flags = BooleanArray.of(true, false, null).slice(1, 2);
        Array ids = Int32Array.of(99, 0, 0).slice(1, 2);

        assertGives(() -> grouped("any", flags, ids), list(false));
    }

    @Test
    void badIdsAndOverflowAreNamed() {
        Array values = Int64Array.of(Long.MAX_VALUE, 1);
        Array ones = Int32Array.of(1, 1);
        Array negative = Int32Array.of(0, -1);
        Array missing = Int32Array.of(null, 0);
        Array huge = Int32Array.of(0, 100_000_000);
        Array tooFew = Int32Array.of(0);

        assertFails(
                () -> grouped("sum", values, ones), ValueException.class, "group 1", "9223372036854775808 overflows");
        assertFails(() -> grouped("sum", values, negative), ValueException.class, "row 1", "not -1");
        assertFails(() -> grouped("sum", values, missing), ValueException.class, "row 0", "not null");
        assertFails(() -> grouped("count", values, huge), ValueException.class, "row 1", "to 16777217, not 100000000");
        assertFails(() -> grouped("sum", values, tooFew), ArgumentException.class, "different lengths");
    }

    private static Array grouped(String name, Array values, Array ids) {
        return (Array) Compute.call("hash_" + name, values, ids);
    }

    private static Array valuesFor(Aggregate aggregate, int rows, Random random) {
        boolean flags = aggregate.accepts().equals("booleans");
        return Array.from(
                flags ? Types.bool() : Types.float64(),
                Stream.generate(() -> random.nextInt(90))
                        .<Object>map(n -> n < 9 ? null : flags ? (Object) (n < 50) : (Object) (n / 45.0))
                        .limit(rows)
                        .toList());
    }
}
