package dev.sagitta.compute;

import static dev.sagitta.compute.Replay.assertFails;
import static dev.sagitta.compute.Replay.assertGives;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sagitta.array.Array;
import dev.sagitta.array.BooleanArray;
import dev.sagitta.array.ChunkedArray;
import dev.sagitta.array.Int32Array;
import dev.sagitta.array.Int64Array;
import dev.sagitta.array.Int8Array;
import dev.sagitta.array.StringArray;
import dev.sagitta.core.ArgumentException;
import dev.sagitta.core.TypeException;
import dev.sagitta.core.Validation;
import dev.sagitta.table.RecordBatch;
import dev.sagitta.table.Table;
import dev.sagitta.testing.RandomData;
import dev.sagitta.type.DataType;
import dev.sagitta.type.Field;
import dev.sagitta.type.Metadata;
import dev.sagitta.type.Schema;
import dev.sagitta.type.Types;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class SelectionTest {
    static Stream<DataType> types() {
        return Stream.concat(
                RandomData.flatTypes().stream(),
                IntStream.range(0, 150).mapToObj(seed -> new RandomData(seed).type(3)));
    }

    @ParameterizedTest
    @MethodSource("types")
    void filterKeepsTheRowsThatAreTrue(DataType type) {
        RandomData data = new RandomData(type.toString().hashCode());
        List<Object> values = data.values(type, 400);
        double share = data.pick(List.of(0.0, 0.03, 0.5, 0.5, 0.99, 1.0));
        List<Object> mask = new ArrayList<>();
        values.forEach(
                _ -> mask.add(data.random().nextDouble() < share ? Boolean.TRUE : data.pick(Replay.list(false, null))));
        List<Object> expected = IntStream.range(0, 400)
                .filter(row -> Boolean.TRUE.equals(mask.get(row)))
                .mapToObj(values::get)
                .toList();
        Array array = data.array(type, values);
        ChunkedArray chunked = data.chunked(type, values);
        Array booleans = data.array(Types.bool(), mask);
        ChunkedArray chunkedBooleans = data.chunked(Types.bool(), mask);

        assertGives(() -> Compute.filter(array, booleans), expected);
        assertGives(() -> Compute.filter(chunked, chunkedBooleans), expected);
    }

    @ParameterizedTest
    @MethodSource("types")
    void takeGivesTheRowsThatAreNamed(DataType type) {
        RandomData data = new RandomData(type.toString().hashCode());
        List<Object> values = data.values(type, 120);
        List<Object> rows = new ArrayList<>();
        boolean nulls = data.random().nextBoolean();
        for (int i = data.pick(List.of(0, 4, 200)); i > 0; i--) {
            rows.add(
                    nulls && data.random().nextInt(5) == 0
                            ? null
                            : data.random().nextInt(120));
        }
        List<Object> expected = rows.stream()
                .map(row -> row == null ? null : values.get((int) row))
                .toList();
        Array array = data.array(type, values);
        ChunkedArray chunked = data.chunked(type, values);
        Array indices =
                Replay.withJunkUnderNulls(data.array(data.pick(RandomData.integerTypes()), rows), data.random());

        assertGives(() -> Compute.take(array, indices), expected);
        assertGives(() -> Compute.take(chunked, indices), expected);
    }

    @ParameterizedTest
    @MethodSource("types")
    void anIndexOutOfRangeIsRefusedForEveryType(DataType type) {
        Array values = new RandomData(0).array(type, 3);
        Array past = Int32Array.of(0, null, 3);
        Array negative = Int8Array.of(-1);

        assertFails(
                () -> Compute.take(values, past),
                ArgumentException.class,
                "take, row 2: the index 3 is outside the 3 rows");
        assertFails(() -> Compute.take(values, negative), ArgumentException.class, "the index -1");
    }

    @Test
    void threadsSelectWhatOneThreadSelects() {
        RandomData data = new RandomData(5);
        Array mask = data.array(Types.bool(), Replay.MANY_ROWS);
        Array indices = Int32Array.of(IntStream.range(0, Replay.MANY_ROWS)
                .filter(row -> Boolean.TRUE.equals(mask.getObject(row)))
                .toArray());
        for (DataType type : List.of(
                Types.bool(), Types.int16(), Types.int32(), Types.float64(), Types.string(), Types.stringView())) {
            Array values = Replay.repeated(data.array(type, 997)).slice(0, Replay.MANY_ROWS);

            Array filtered = Replay.same(() -> Compute.filter(values, mask));

            assertThat(filtered.equals(Replay.same(() -> Compute.take(values, indices))))
                    .isTrue();
            long last = filtered.length() - 1;
            assertThat(filtered.getObject(last)).isEqualTo(values.getObject((int) indices.getObject(last)));
        }
    }

    @Test
    void tablesAndBatchesKeepTheirSchemas() {
        Schema schema = Schema.of(Field.notNull("id", Types.int32()), Field.of("name", Types.string()))
                .withMetadata(Metadata.of("k", "v"));
        Table table = Table.of(
                schema,
                List.of(ChunkedArray.of(Int32Array.of(1, 2), Int32Array.of(3)), StringArray.of("a", null, "c")));

        Table filtered = Compute.filter(table, Compute.greater(table.column("id"), 1));
        RecordBatch taken = Compute.take(table.combine(), Int32Array.of(2, 0));

        assertThat(filtered).isEqualTo(table.slice(1, 2));
        assertThat(filtered.schema()).isEqualTo(schema);
        assertThat(taken).isEqualTo(RecordBatch.of(schema, List.of(Int32Array.of(3, 1), StringArray.of("c", "a"))));
    }

    @Test
    void aNullIndexMakesEveryColumnOfATableNullable() {
        Table table = Table.of(Schema.of(Field.notNull("id", Types.int32())), List.of(Int32Array.of(7)));

        Table taken = Compute.take(table, Int32Array.of(null, 0));

        taken.validate(Validation.STRICT);
        assertThat(taken).isEqualTo(Table.of("id", Int32Array.of(null, 7)));
    }

    @Test
    void aNullIndexLeavesNothingOfAnotherRowInItsSlot() {
        Int64Array taken = Compute.take(Int64Array.of(42), Int32Array.of(null, 0));

        assertThat(taken.buffers().getFirst().toArray(ValueLayout.JAVA_LONG)).containsExactly(0, 42);
    }

    @Test
    void chunksTooDifferentForOneArrayCanStillBeTakenFrom() {
        DataType type = Types.runEndEncoded(Types.int16(), Types.int32());
        Array longRun = Array.from(type, Collections.nCopies(30_000, 5));
        Array indices = Int32Array.of(IntStream.range(0, 6000).map(i -> i * 10).toArray());

        assertGives(
                () -> {
                    try (ChunkedArray chunks = ChunkedArray.of(longRun, longRun)) {
                        return Compute.take(chunks, indices);
                    }
                },
                Collections.nCopies(6000, 5));
    }

    @Test
    void rowsOfADenseUnionThatShareAValueGoOnSharingIt() {
        DataType type = Types.denseUnion(Field.of("s", Types.string()));
        Array union = Array.fromBuffers(
                type,
                3,
                null,
                List.of(MemorySegment.ofArray(new byte[3]), MemorySegment.ofArray(new int[3])),
                List.of(StringArray.of("x")));

        Array filtered = Compute.filter(union, BooleanArray.of(true, false, true));

        assertThat(filtered.toList()).isEqualTo(List.of("x", "x"));
        assertThat(filtered.children().getFirst().length()).isEqualTo(1);
    }

    @Test
    void masksAndIndicesOfTheWrongKindAreRefused() {
        Array values = Int32Array.of(1, 2);
        Array one = BooleanArray.of(true);

        assertFails(
                () -> Compute.filter(values, values),
                TypeException.class,
                "filter: it takes a mask of booleans, not int32");
        assertFails(() -> Compute.filter(values, one), ArgumentException.class, "different lengths, 2 and 1");
        assertFails(
                () -> Compute.take(values, one),
                TypeException.class,
                "take: it takes indices that are integers, not bool");
    }
}
