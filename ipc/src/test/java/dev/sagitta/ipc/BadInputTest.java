package dev.sagitta.ipc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.flatbuffers.FlatBufferBuilder;
import dev.sagitta.array.Array;
import dev.sagitta.array.Int64Array;
import dev.sagitta.array.StringArray;
import dev.sagitta.core.Allocator;
import dev.sagitta.core.ExecutionContext;
import dev.sagitta.core.InvalidDataException;
import dev.sagitta.core.SagittaException;
import dev.sagitta.ipc.internal.format.BatchHeader;
import dev.sagitta.ipc.internal.format.Framing;
import dev.sagitta.ipc.internal.format.Message;
import dev.sagitta.table.BatchStream;
import dev.sagitta.table.Table;
import dev.sagitta.testing.RandomData;
import dev.sagitta.type.Metadata;
import dev.sagitta.type.Types;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalLong;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.apache.arrow.flatbuf.Type;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class BadInputTest {
    @TempDir
    Path folder;

    static IntStream seeds() {
        return IntStream.range(0, 60);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void damageGivesAnErrorOrDataThatIsSafeToUse(int seed) {
        RandomData data = new RandomData(seed);
        Random random = data.random();
        WriteOptions options = WriteOptions.defaults()
                .withDictionaryDeltas(true)
                .withCompression(seed % 4 < 2 ? Compression.NONE : data.pick(List.of(Compression.values())));
        byte[] sound = Samples.write(
                data.pick(List.of(IpcFormat.values())), options, data.table(data.schema(2, 2), 12).stream());
        Allocator small = Allocator.create(
                Allocator.Options.defaults().withLimit(40 << 20).withCollect(false));
        ExecutionContext.current().withAllocator(small).run(() -> {
            for (int round = 0; round < 150; round++) {
                byte[] bytes = damaged(sound, random);
                readOrRefuse(() -> Ipc.read(new ByteArrayInputStream(bytes)));
                readOrRefuse(() -> Ipc.read(bytes, ReadOptions.defaults().withBatchBytes(60)));
                readOrRefuse(() -> {
                    try (IpcFile file = IpcFile.open(bytes);
                            Table table = file.toTable()) {
                        return table.stream();
                    }
                });
            }
        });
        assertThat(small.stats().usedBytes() + small.stats().forgottenBytes()).isZero();
    }

    @Test
    void noChangedByteLosesRowsWithoutAnError() {
        for (Array column : List.of(Int64Array.of(1, 2, 3, 4, 5, 6), Array.nulls(Types.nulls(), 6))) {
            for (IpcFormat format : IpcFormat.values()) {
                byte[] sound = Ipc.toBytes(
                        Table.of("x", column), format, WriteOptions.defaults().withBatchRows(2));
                for (int at = 0; at < sound.length; at++) {
                    for (int value = 0; value < 256; value += value < 2 ? 1 : 8 - value % 8) {
                        byte[] bytes = sound.clone();
                        bytes[at] = (byte) value;
                        assertThat(rowsIfRead(bytes).orElse(6))
                                .as("%s, byte %d as %d", format, at, value)
                                .isEqualTo(6);
                    }
                }
            }
        }
    }

    private static OptionalLong rowsIfRead(byte[] bytes) {
        try (BatchStream stream = Ipc.read(bytes, ReadOptions.defaults());
                Table table = stream.toTable()) {
            return OptionalLong.of(table.rowCount());
        } catch (SagittaException _) {
            return OptionalLong.empty();
        }
    }

    @Test
    void everyCutIsAnErrorExceptBetweenTheMessagesOfAStream() {
        Table table = Samples.large(6);
        for (IpcFormat format : IpcFormat.values()) {
            byte[] whole = Ipc.toBytes(table, format, WriteOptions.defaults().withBatchRows(3));
            List<Long> rowsOfAcceptedCuts = new ArrayList<>();
            for (int size = 0; size < whole.length; size++) {
                try {
                    rowsOfAcceptedCuts.add(Ipc.read(new ByteArrayInputStream(whole, 0, size))
                            .toTable()
                            .rowCount());
                } catch (InvalidDataException e) {
                    assertThat(e).hasMessageContaining(size < 4 ? "" : "cut short");
                }
            }
            assertThat(rowsOfAcceptedCuts).isEqualTo(format == IpcFormat.FILE ? List.of() : List.of(0L, 3L, 6L));
        }
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "|it is empty",
                "50415231|a Parquet file",
                "46454131|Feather V1",
                "1f8b0800|gzip",
                "69642c6e0a|CSV",
                "610a|CSV",
                "89504e47|89 50 4e 47"
            })
    void aForeignFileIsNamedForWhatItLooksLike(String start, String expected) throws IOException {
        Path path = Files.write(folder.resolve("x.arrow"), Crafted.hex(start == null ? "" : start));
        for (Runnable read :
                List.<Runnable>of(() -> Ipc.read(path), () -> IpcFile.open(path), () -> IpcFile.map(path))) {
            assertThatThrownBy(read::run)
                    .isInstanceOf(InvalidDataException.class)
                    .hasMessageContainingAll("x.arrow", expected);
        }
    }

    @Test
    void aMissingFileAndAFolderAreNamed() {
        assertThatThrownBy(() -> Ipc.read(folder.resolve("no")))
                .hasMessageEndingWith("no: cannot read: there is no such file");
        assertThatThrownBy(() -> Ipc.read(folder)).hasMessageContaining("it is a folder");
        assertThatThrownBy(() -> IpcFile.map(folder)).hasMessageContaining("folder");
    }

    @Test
    void anErrorNamesTheFileBatchColumnAndRow() throws IOException {
        Table table = Table.of("name", StringArray.of("a", "b", "c", "zzzz"));
        byte[] bytes =
                Ipc.toBytes(table, IpcFormat.FILE, WriteOptions.defaults().withBatchRows(2));
        bytes[new String(bytes, StandardCharsets.ISO_8859_1).indexOf("zzzz")] = (byte) 0xFF;
        Path path = Files.write(folder.resolve("x.arrow"), bytes);
        assertThatThrownBy(() -> Ipc.read(path).toTable())
                .hasMessage(path + ", batch 1, column \"name\", row 1: the text is not valid UTF-8");
        assertThat(Ipc.read(path, ReadOptions.trusted()).toTable().rowCount()).isEqualTo(4);
    }

    @Test
    void aFileThatShrinksIsAnError() throws IOException {
        for (IpcFormat format : IpcFormat.values()) {
            byte[] bytes = Ipc.toBytes(
                    Samples.large(100), format, WriteOptions.defaults().withBatchRows(50));
            Path path = Files.write(folder.resolve("x"), bytes);
            try (BatchStream stream = Ipc.read(path);
                    FileChannel file = FileChannel.open(path, StandardOpenOption.WRITE)) {
                stream.next();
                file.truncate(0);
                assertThatThrownBy(stream::next)
                        .isInstanceOf(InvalidDataException.class)
                        .hasMessageContaining("shrank");
            }
        }
    }

    @Test
    void aBodyThatNeverArrivesIsNotAllocated() {
        BatchHeader header = new BatchHeader(0, new long[2], new long[0], new long[0], Compression.NONE);
        byte[] bytes = new Crafted(Types.nulls())
                .message(Message.of(new Message.OfBatch(header), 1L << 33, Metadata.EMPTY), 5)
                .bytes();
        Allocator small = Allocator.create(Allocator.Options.defaults().withLimit(40 << 20));
        ExecutionContext.current()
                .withAllocator(small)
                .run(() -> assertThatThrownBy(Ipc.read(new ByteArrayInputStream(bytes))::next)
                        .hasMessageContaining("its body has 0 of 8589934592 bytes"));
    }

    @ParameterizedTest
    @CsvSource({"60, 2, too many times", "5000, 1, nested more than 64 deep"})
    void aSchemaCannotExpandWithoutEnd(int depth, int width, String expected) {
        FlatBufferBuilder out = new FlatBufferBuilder();
        int field = Samples.flatField(out, Type.Null, 0);
        for (int level = 0; level < depth; level++) {
            int[] children = new int[width];
            Arrays.fill(children, field);
            field = Samples.flatField(out, Type.Struct_, 0, children);
        }
        byte[] bytes = new Crafted().message(Samples.flatSchema(out, field)).bytes();
        assertThatThrownBy(() -> Ipc.read(bytes))
                .isInstanceOf(InvalidDataException.class)
                .hasMessageContaining(expected);
    }

    @Test
    void streamsJoinedInOneFileAreNotReadAsOnlyTheFirst() {
        byte[] one = Ipc.toBytes(Samples.large(3), IpcFormat.STREAM);
        byte[] two = ByteBuffer.allocate(2 * one.length).put(one).put(one).array();
        assertThatThrownBy(() -> Ipc.read(two).toTable()).hasMessageContaining("another stream follows");

        InputStream pipe = new ByteArrayInputStream(two);
        assertThat(List.of(Ipc.read(pipe).toTable(), Ipc.read(pipe).toTable())).containsOnly(Samples.large(3));
    }

    @Test
    void filesJoinedEndToEndAreNotReadAsOnlyTheFirst() {
        byte[] one = Ipc.toBytes(Samples.large(3), IpcFormat.FILE);
        byte[] two = ByteBuffer.allocate(2 * one.length).put(one).put(one).array();
        assertThatThrownBy(() -> Ipc.read(two)).hasMessageContaining("several files are joined");
    }

    @Test
    void aMessageWhoseSizeIsZeroedDoesNotPassForTheEnd() {
        byte[] stream = Ipc.toBytes(Samples.large(3), IpcFormat.STREAM);
        assertThat(Ipc.read(Arrays.copyOf(stream, stream.length + 64)).toTable())
                .isEqualTo(Samples.large(3));

        ByteBuffer bytes = Framing.littleEndian(stream);
        bytes.putInt(Long.BYTES + bytes.getInt(Integer.BYTES) + Integer.BYTES, 0);
        assertThatThrownBy(() -> Ipc.read(stream).toTable()).hasMessageContaining("size is given as 0");
    }

    private static byte[] damaged(byte[] sound, Random random) {
        ByteBuffer bytes = Framing.littleEndian(sound.clone());
        for (int changes = 1 + random.nextInt(2); changes > 0; changes--) {
            int at = random.nextInt(sound.length - 8);
            switch (random.nextInt(5)) {
                case 0 -> bytes.put(at, (byte) (sound[at] ^ 1 << random.nextInt(8)));
                case 1 -> bytes.put(at, (byte) random.nextInt());
                case 2 -> bytes.putInt(at & -4, bytes.getInt(at & -4) + random.nextInt(-8, 9));
                case 3 -> bytes.putInt(at & -4, Integer.MAX_VALUE >>> random.nextInt(32) ^ -random.nextInt(2));
                default -> bytes.putLong(at & -8, Long.MAX_VALUE >>> random.nextInt(64) ^ -random.nextInt(2));
            }
        }
        return bytes.array();
    }

    /// Writing what was accepted follows each of its offsets, indices and views.
    private static void readOrRefuse(Supplier<BatchStream> reader) {
        Table table;
        try (BatchStream stream = reader.get()) {
            table = stream.toTable();
        } catch (InvalidDataException _) {
            return;
        }
        try (table;
                BatchStream again = Ipc.read(Ipc.toBytes(table, IpcFormat.STREAM));
                Table back = again.toTable()) {
            assertThat(back.rowCount()).isEqualTo(table.rowCount());
        }
    }
}
