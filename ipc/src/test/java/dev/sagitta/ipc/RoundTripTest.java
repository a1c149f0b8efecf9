package dev.sagitta.ipc;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sagitta.array.Array;
import dev.sagitta.array.Int32Array;
import dev.sagitta.core.ExecutionContext;
import dev.sagitta.table.BatchStream;
import dev.sagitta.table.RecordBatch;
import dev.sagitta.table.Table;
import dev.sagitta.testing.Leaks;
import dev.sagitta.testing.RandomData;
import dev.sagitta.type.DataType;
import dev.sagitta.type.ExtensionType;
import dev.sagitta.type.Field;
import dev.sagitta.type.Metadata;
import dev.sagitta.type.Schema;
import dev.sagitta.type.Types;
import java.io.ByteArrayInputStream;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class RoundTripTest {
    static IntStream seeds() {
        return IntStream.range(0, 150);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void aRoundTripChangesNothingAndLeaksNothing(int seed) {
        RandomData data = new RandomData(seed);
        Table table = data.table(data.schema(3, 3), data.random().nextInt(100));
        for (IpcFormat format : IpcFormat.values()) {
            WriteOptions options = WriteOptions.defaults()
                    .withCompression(data.pick(List.of(Compression.values())))
                    .withDictionaryDeltas(data.random().nextBoolean())
                    .withBatchRows(data.pick(List.of(7L, 1000L)))
                    .withBatchBytes(data.pick(List.of(200L, 1L << 20)));
            Leaks.assertNone(() -> {
                byte[] bytes = Ipc.toBytes(table, format, options);
                assertReads(Ipc.read(bytes), table);
                assertReads(Ipc.read(new ByteArrayInputStream(bytes)), table);
                try (IpcFile file = IpcFile.open(bytes);
                        Table back = file.toTable()) {
                    assertThat(back).isEqualTo(table);
                    assertThat(file.info().rowCount()).isEqualTo(table.rowCount());
                }
            });
        }
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void aFileWrittenBatchByBatchAlsoReadsAsAStream(int seed) {
        RandomData data = new RandomData(seed);
        Table table = data.table(data.schema(3, 3), 60);
        byte[] bytes = Samples.write(IpcFormat.FILE, WriteOptions.defaults(), table.stream());
        assertReads(Ipc.read(bytes), table);
        assertReads(Ipc.read(Arrays.copyOfRange(bytes, 8, bytes.length)), table);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void rangesOfRowsEqualTheWholeBatch(int seed) {
        RandomData data = new RandomData(seed);
        Table table = Table.of(data.table(data.schema(3, 3), 100).combine());
        byte[] bytes = Ipc.toBytes(table, data.pick(List.of(IpcFormat.values())));
        ReadOptions options =
                ReadOptions.defaults().withBatchBytes(1 + data.random().nextInt(bytes.length));
        Leaks.assertNone(() -> assertReads(Ipc.read(bytes, options), table));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void aSliceIsWrittenAsItsCopy(int seed) {
        RandomData data = new RandomData(seed);
        DataType type = data.type(3);
        List<Object> values = data.values(type, 90);
        int from = data.random().nextInt(70);
        int count = data.random().nextInt(20);
        Table slice = Table.of("x", data.array(type, values)).slice(from, count);
        Table copy = Table.of("x", Array.from(type, values.subList(from, from + count)));
        assertReads(Ipc.read(Ipc.toBytes(slice, IpcFormat.STREAM)), copy);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void whatMemoryHeldBeforeNeverShowsInTheOutput(int seed) {
        RandomData data = new RandomData(seed);
        Table table = data.table(data.schema(3, 3), 80).slice(3, 70);
        WriteOptions options = WriteOptions.defaults().withCompression(data.pick(List.of(Compression.values())));
        byte[] usual = Ipc.toBytes(table, IpcFormat.FILE, options);
        Leaks.assertNone(
                () -> assertThat(Ipc.toBytes(table, IpcFormat.FILE, options)).isEqualTo(usual));
    }

    @Test
    void theNumberOfThreadsChangesNoByte() {
        Table table = Samples.large(300_000);
        for (Compression compression : Compression.values()) {
            WriteOptions options =
                    WriteOptions.defaults().withCompression(compression).withBatchBytes(3 << 20);
            byte[] alone =
                    ExecutionContext.current().withThreads(1).call(() -> Ipc.toBytes(table, IpcFormat.FILE, options));
            for (Executor executor : List.of(ExecutionContext.current().executor(), Runnable::run)) {
                ExecutionContext.current().withThreads(4).withExecutor(executor).run(() -> {
                    assertThat(Arrays.mismatch(Ipc.toBytes(table, IpcFormat.FILE, options), alone))
                            .isNegative();
                    assertReads(Ipc.read(alone), table);
                });
            }
        }
    }

    @Test
    void metadataSurvivesEverywhereEvenIfItIsNotUtf8() {
        Metadata odd = Metadata.of("k", "a\uDCFFb\uDC80 \uD83D\uDCA9 \uFFFD", "k", "", "", "again");
        Schema schema = new Schema(List.of(Field.of("é", Types.int32()).withMetadata(odd)), odd);
        RecordBatch batch =
                RecordBatch.of(schema, List.of(Int32Array.of(1, 2, 3))).withMetadata(odd);
        for (IpcFormat format : IpcFormat.values()) {
            WriteOptions options = WriteOptions.defaults().withMetadata(odd).withBatchRows(2);
            byte[] bytes = Samples.write(format, options, BatchStream.of(schema, List.of(batch)));
            IpcFile file = IpcFile.open(bytes);
            assertThat(bytes).containsSequence('a', 0xFF, 'b', 0x80);
            assertThat(file.schema()).isEqualTo(schema);
            assertThat(List.of(
                            file.metadata(),
                            file.batch(0).metadata(),
                            file.batch(1).metadata()))
                    .containsOnly(odd);
        }
    }

    @Test
    void aBatchWithoutColumnsKeepsItsRows() {
        Table table = Table.of("x", Int32Array.of(1, 2, 3)).select(new int[0]);
        assertThat(Ipc.read(Ipc.toBytes(table, IpcFormat.FILE)).toTable().rowCount())
                .isEqualTo(3);
    }

    @ParameterizedTest
    @ValueSource(strings = {"arrow.json", "my.json"})
    void aDictionaryOfExtensionValuesKeepsItsType(String name) {
        DataType type = Types.dictionary(Types.int8(), new ExtensionType(name, Types.string(), ""));
        Table table = Table.of("x", Array.from(type, List.of("{}", "[]", "{}")));
        assertReads(Ipc.read(Ipc.toBytes(table, IpcFormat.STREAM)), table);
    }

    private static void assertReads(BatchStream stream, Table expected) {
        try (stream;
                Table back = stream.toTable()) {
            assertThat(back.schema()).isEqualTo(expected.schema());
            assertThat(back).isEqualTo(expected);
        }
    }
}
