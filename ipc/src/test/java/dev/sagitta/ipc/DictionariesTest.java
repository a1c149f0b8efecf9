package dev.sagitta.ipc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sagitta.array.Array;
import dev.sagitta.array.DictionaryArray;
import dev.sagitta.array.Int32Array;
import dev.sagitta.core.Allocator;
import dev.sagitta.core.ExecutionContext;
import dev.sagitta.table.RecordBatch;
import dev.sagitta.table.Table;
import dev.sagitta.testing.Leaks;
import dev.sagitta.testing.RandomData;
import dev.sagitta.type.DataType;
import dev.sagitta.type.DictionaryType;
import dev.sagitta.type.Field;
import dev.sagitta.type.Schema;
import dev.sagitta.type.Types;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class DictionariesTest {
    private static final DictionaryType WORDS = Types.dictionary(Types.int8(), Types.string());

    static IntStream seeds() {
        return IntStream.range(0, 100);
    }

    @ParameterizedTest
    @ValueSource(strings = {"a b c", "c a", "x", "a"})
    void eachBatchKeepsItsValuesWhenTheDictionaryChanges(String second) {
        Table table = Table.of(words("a b"), words(second), words("b a"));
        for (IpcFormat format : IpcFormat.values()) {
            for (boolean deltas : List.of(false, true)) {
                byte[] bytes =
                        Samples.write(format, WriteOptions.defaults().withDictionaryDeltas(deltas), table.stream());
                assertThat(Ipc.read(bytes).toTable()).isEqualTo(table);
                assertThat(IpcFile.open(bytes).batch(1)).isEqualTo(words(second));
            }
        }
    }

    @Test
    void anEqualDictionaryIsSentOnceAndAFileListsOnlyOne() {
        Table same = Table.of(words("a b"), words("a b b"));
        Table growing = Table.of(words("a"), words("a b"), words("c"));
        assertThat(dictionaryMessages(IpcFormat.STREAM, same)).isEqualTo(1);
        assertThat(dictionaryMessages(IpcFormat.STREAM, growing)).isEqualTo(3);
        assertThat(dictionaryMessages(IpcFormat.FILE, growing)).isEqualTo(1);
    }

    @Test
    void mergedViewsOutliveTheBatchesThatBroughtThem() {
        DictionaryType type = Types.dictionary(Types.int8(), Types.stringView());
        List<String> values = List.of("the first long value", "the second long value", "the third long value");
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (IpcWriter writer =
                IpcWriter.open(bytes, Schema.of(Field.of("x", type)), IpcFormat.FILE, WriteOptions.defaults())) {
            for (String value : values) {
                try (Array column = Array.from(type, List.of(value));
                        RecordBatch batch = RecordBatch.of("x", column)) {
                    writer.write(batch);
                }
            }
            writer.finish();
        }
        assertThat(IpcFile.open(bytes.toByteArray()).toTable().column("x").toList())
                .isEqualTo(values);
    }

    @Test
    void aFileWhoseDictionariesOutgrowTheirIndicesIsRefusedByName() {
        Function<String, RecordBatch> hundred = prefix ->
                words(IntStream.range(0, 100).mapToObj(i -> prefix + i).collect(Collectors.joining(" ")));
        Table table = Table.of(hundred.apply("a"), hundred.apply("b"));
        assertThatThrownBy(() -> Ipc.toBytes(table, IpcFormat.FILE))
                .hasMessageContainingAll("column \"x\"", "wider index type");
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void deltasOfAnyTypeLeaveEarlierBatchesAsTheyWere(int seed) {
        RandomData data = new RandomData(seed);
        DataType values = data.type(2);
        Array entries = data.array(values.storage() instanceof DictionaryType ? Types.string() : values, 100);
        Table table = growing(entries, 1 + data.random().nextInt(30));
        byte[] bytes =
                Ipc.toBytes(table, IpcFormat.STREAM, WriteOptions.defaults().withDictionaryDeltas(true));
        Leaks.assertNone(() -> {
            try (Table back = Ipc.read(new ByteArrayInputStream(bytes)).toTable()) {
                back.validate();
                assertThat(back).isEqualTo(table);
            }
        });
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void thousandsOfDeltasTakeMemoryInProportionToTheirSize(boolean views) {
        List<String> entries = IntStream.range(0, 30_000)
                .mapToObj(i -> i % 50 == 0 ? null : "a long entry " + i)
                .toList();
        Table table = growing(Array.from(views ? Types.stringView() : Types.string(), entries), 10);
        byte[] bytes =
                Ipc.toBytes(table, IpcFormat.STREAM, WriteOptions.defaults().withDictionaryDeltas(true));
        Allocator small = Allocator.create(Allocator.Options.defaults().withLimit(4L * bytes.length));
        ExecutionContext.current().withAllocator(small).run(() -> {
            assertThat(Ipc.read(bytes).toTable()).isEqualTo(table);
        });
    }

    private static int dictionaryMessages(IpcFormat format, Table table) {
        return IpcFile.open(Samples.write(format, WriteOptions.defaults(), table.stream()))
                .info()
                .dictionaryCount();
    }

    private static RecordBatch words(String words) {
        return RecordBatch.of("x", Array.from(WORDS, List.of(words.split(" "))));
    }

    /// Batches that each see `step` more of the entries, and use the first, a middle one and the last.
    private static Table growing(Array entries, int step) {
        List<RecordBatch> batches = new ArrayList<>();
        for (int known = step; known <= entries.length(); known += step) {
            batches.add(RecordBatch.of(
                    "x", DictionaryArray.of(Int32Array.of(0, known / 2, known - 1), entries.slice(0, known))));
        }
        return Table.fromBatches(batches.getFirst().schema(), batches);
    }
}
