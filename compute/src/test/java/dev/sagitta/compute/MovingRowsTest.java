package dev.sagitta.compute;

import static dev.sagitta.compute.Replay.assertFails;
import static dev.sagitta.compute.Replay.assertGives;
import static dev.sagitta.compute.Replay.list;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sagitta.array.Array;
import dev.sagitta.array.BooleanArray;
import dev.sagitta.array.ChunkedArray;
import dev.sagitta.array.Float64Array;
import dev.sagitta.array.Int32Array;
import dev.sagitta.array.Int64Array;
import dev.sagitta.array.StringArray;
import dev.sagitta.array.StructArray;
import dev.sagitta.core.TypeException;
import dev.sagitta.core.ValueException;
import dev.sagitta.table.Table;
import dev.sagitta.testing.RandomData;
import dev.sagitta.type.DataType;
import dev.sagitta.type.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class MovingRowsTest {
    static IntStream seeds() {
        return IntStream.range(0, 60);
    }

    @Test
    void aSliceIsFilledFromItsOwnRows() {
        Array flags = BooleanArray.of(true, false, null, true, true, false, null, true)
                .slice(3, 5);
        assertGives(() -> Compute.fillNullForward(flags), list(true, true, false, false, true));
    }

    @Test
    void aValueFillsAGapOfManyPieces() {
        ChunkedArray gap =
                ChunkedArray.of(Int32Array.of(null, 1), Array.nulls(Types.int32(), 100_000), Int32Array.of(2, null));
        assertThat(Compute.sum(Compute.fillNullForward(gap)).asLong()).isEqualTo(100_001 + 4);
        assertThat(Compute.sum(Compute.fillNullBackward(gap)).asLong()).isEqualTo(2 + 2 * 100_001);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void everyTypeIsChosenFilledAndEncodedAsItsValuesAre(int seed) {
        RandomData data = new RandomData(seed);
        DataType type = data.schema(1, 2).field(0).type();
        Array left = data.array(type, 70).slice(3);
        Array right = data.array(type, 67);
        Array flags = data.array(Types.bool(), 67);
        List<Object> chosen = new ArrayList<>();
        List<Object> first = new ArrayList<>();
        List<Object> filled = new ArrayList<>();
        for (int row = 0; row < 67; row++) {
            chosen.add(flags.isNull(row) ? null : ((boolean) flags.getObject(row) ? left : right).getObject(row));
            first.add((left.isNull(row) ? right : left).getObject(row));
            filled.add(left.isNull(row) && row > 0 ? filled.getLast() : left.getObject(row));
        }
        assertGives(() -> Compute.ifElse(flags, left, right), chosen);
        assertGives(() -> Compute.coalesce(left, right), first);
        assertGives(() -> Compute.fillNullForward(left), filled);
        assertGives(() -> Compute.runEndEncode(left), left.toList());
        assertGives(
                () -> Compute.dropNull(left),
                left.toList().stream().filter(Objects::nonNull).toList());
    }

    @Test
    void replacementsMayHaveAnotherLayout() {
        Array views = Array.ofValues(Types.stringView(), "a", "b");
        BooleanArray mask = BooleanArray.of(false, true);
        StringArray plain = StringArray.of("more than twelve bytes");
        Replay.assertGives(() -> Compute.replaceWithMask(views, mask, plain), List.of("a", plain.get(0)));
    }

    @Test
    void aValueThatTheCommonTypeCannotHoldFailsOnlyWhereItIsChosen() {
        Int64Array whole = Int64Array.of(1L, (1L << 60) + 1);
        Float64Array halves = Float64Array.of(null, 0.5);
        BooleanArray first = BooleanArray.of(true, false);
        Replay.assertGives(() -> Compute.ifElse(first, whole, halves), List.of(1.0, 0.5));
        Replay.assertGives(() -> Compute.coalesce(halves, whole), List.of(1.0, 0.5));
        Replay.assertFails(() -> Compute.coalesce(whole, halves), ValueException.class, "row 1");
    }

    @Test
    void tablesStayTables() {
        Table table = Table.of("n", Int32Array.of(1, null, 3), "s", StringArray.of("a", "b", null));
        assertThat(Compute.dropNull(table)).isEqualTo(table.slice(0, 1));
        Table kept = Compute.filter(
                table,
                BooleanArray.of(null, false, true),
                Option.of("null_selection_behavior", NullSelection.EMIT_NULL));
        assertThat(kept.column("n").toList()).isEqualTo(list(null, 3));
    }

    @Test
    void nestedValuesAreReachedThroughTypedMethods() {
        Array lists = Array.ofValues(Types.list(Types.int32()), List.of(1, 2), null, List.of(3));
        assertGives(() -> Compute.listSlice(lists, 1, 5), list(List.of(2), null, List.of()));
        assertFails(
                () -> Compute.listElement(lists, 1),
                ValueException.class,
                "row 2: the index 1 is outside the 1 elements");
        StructArray pairs = Compute.makeStruct(List.of("lists", "tag"), lists, "x");
        assertGives(() -> Compute.structField(pairs, "tag"), list("x", "x", "x"));
        Array maps = Array.ofValues(Types.map(Types.string(), Types.int32()), Map.of("k", 5), Map.of(), null);
        assertGives(() -> Compute.mapLookup(maps, "k"), list(5, null, null));
        assertFails(() -> Compute.mapLookup(maps, 1), TypeException.class, "option query_key");
    }
}
