package dev.sagitta.ipc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sagitta.array.Array;
import dev.sagitta.core.ClosedException;
import dev.sagitta.core.InputOutputException;
import dev.sagitta.core.TypeException;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Gather;
import dev.sagitta.core.internal.data.Handles;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.table.BatchStream;
import dev.sagitta.table.BatchWriter;
import dev.sagitta.table.Table;
import dev.sagitta.testing.Leaks;
import dev.sagitta.type.DataType;
import dev.sagitta.type.Schema;
import dev.sagitta.type.Types;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class IpcWriterTest {
    private static final Table TABLE = Samples.large(10);

    @TempDir
    Path folder;

    @Test
    void anExceptionLeavesTheOldFileAndNothingElse() throws IOException {
        Path path = Files.writeString(folder.resolve("x.arrow"), "old");
        Leaks.assertNone(() -> assertThatThrownBy(() -> {
                    try (IpcWriter writer = IpcWriter.open(path, TABLE.schema(), IpcFormat.FILE)) {
                        writer.write(TABLE);
                        throw new IllegalStateException("mine");
                    }
                })
                .hasMessage("mine"));
        assertThat(path).hasContent("old");
        assertThat(folder.toFile().list()).containsExactly("x.arrow");
    }

    @Test
    void closingWithoutFinishingThrowsUnlessAborted() {
        BatchWriter forgotten = IpcWriter.open(folder.resolve("x"), TABLE.schema(), IpcFormat.FILE)
                .write(TABLE);
        assertThatThrownBy(forgotten::close).hasMessageContaining("without finish()");
        try (IpcWriter writer = IpcWriter.open(folder.resolve("x"), TABLE.schema(), IpcFormat.FILE)) {
            writer.abort();
        }
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void afterAFailedWriteNothingCanBeFinished() {
        try (IpcWriter writer = IpcWriter.open(folder.resolve("x"), TABLE.schema(), IpcFormat.FILE)) {
            assertThatThrownBy(() -> writer.write(TABLE.select("id"))).isInstanceOf(TypeException.class);
            assertThatThrownBy(writer::finish).isInstanceOf(ClosedException.class);
        }
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void anAbandonedStreamDoesNotPassForComplete() {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        IpcWriter.open(bytes, TABLE.schema(), IpcFormat.STREAM).write(TABLE).abort();
        BatchStream stream = Ipc.read(bytes.toByteArray());
        assertThat(stream.next().rowCount()).isEqualTo(10);
        assertThatThrownBy(stream::next).hasMessageContaining("cut short");
    }

    @Test
    void aFailingOutputIsReportedAndLeaksNothing() {
        Table large = Samples.large(100_000);
        OutputStream full = new OutputStream() {
            private int room = 500_000;

            @Override
            public void write(int b) throws IOException {
                if (room-- <= 0) {
                    throw new IOException("no space");
                }
            }
        };
        WriteOptions options = WriteOptions.defaults().withBatchRows(5000).withCompression(Compression.LZ4);
        Leaks.assertNone(() -> assertThatThrownBy(() -> IpcWriter.open(full, large.schema(), IpcFormat.FILE, options)
                        .write(large))
                .isInstanceOf(InputOutputException.class)
                .hasMessage("cannot write: no space"));
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void aLinkIsFollowedAndPermissionsAreKept() throws IOException {
        Path target = Files.writeString(folder.resolve("target"), "old");
        Files.setPosixFilePermissions(target, PosixFilePermissions.fromString("rw-rw----"));
        Path link = Files.createSymbolicLink(folder.resolve("link"), target.getFileName());
        IpcWriter.open(link, TABLE.schema(), IpcFormat.FILE).write(TABLE).finish();
        assertThat(link).isSymbolicLink();
        assertThat(Ipc.read(target).toTable()).isEqualTo(TABLE);
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(target)))
                .isEqualTo("rw-rw----");
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void bothFormatsPassThroughANamedPipe() throws Exception {
        Path pipe = folder.resolve("pipe");
        assertThat(new ProcessBuilder("mkfifo", pipe.toString()).start().waitFor())
                .isZero();
        // Large enough for the file format to be kept on disk while it is read.
        Table large = Samples.large(400_000);
        for (IpcFormat format : IpcFormat.values()) {
            var writing = CompletableFuture.runAsync(() ->
                    IpcWriter.open(pipe, large.schema(), format).write(large).finish());
            assertThat(Ipc.read(pipe).toTable()).isEqualTo(large);
            writing.join();
        }
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void aProgramThatIsStoppedLeavesNoFile() throws Exception {
        Process program = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "--enable-native-access=ALL-UNNAMED",
                        "-cp",
                        System.getProperty("java.class.path"),
                        Unfinished.class.getName(),
                        folder.resolve("x.arrow").toString())
                .start();
        assertThat(program.inputReader().readLine()).isEqualTo("writing");
        assertThat(folder).isNotEmptyDirectory();
        program.toHandle().destroy();
        assertThat(program.errorReader().lines()).anyMatch(line -> line.endsWith("x.arrow is finished"));
        program.waitFor();
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void largeBatchesAreCutByBytesWhereverTheBytesAre() {
        List<String> skewed = IntStream.range(0, 2000)
                .mapToObj(row -> row < 1900 ? "" : "x".repeat(1000))
                .toList();
        for (DataType type : List.of(Types.string(), Types.stringView())) {
            Table table = Table.of("x", Array.from(type, skewed));
            Table back = Ipc.read(Ipc.toBytes(
                            table, IpcFormat.FILE, WriteOptions.defaults().withBatchBytes(10_000)))
                    .toTable();
            assertThat(back).isEqualTo(table);
            assertThat(back.batches())
                    .allMatch(batch -> Ipc.toBytes(Table.of(batch), IpcFormat.STREAM).length < 10_600);
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 500})
    void viewsTakeOnlyTheBytesOfTheirOwnRows(int repeats) {
        Array all = Array.from(
                Types.stringView(),
                List.of("a secret that was left out", "a value that is kept ".repeat(9), "another secret left out"));
        try (Scope scope = Scope.open()) {
            ArrayData kept = scope.pin(all).slice(1, 1);
            Table table = Table.of(
                    "x", Handles.array(Gather.concatenate(all.type(), Collections.nCopies(repeats, kept), scope)));
            byte[] bytes = Ipc.toBytes(table, IpcFormat.STREAM);
            assertThat(Ipc.read(bytes).toTable()).isEqualTo(table);
            assertThat(new String(bytes, StandardCharsets.ISO_8859_1)).doesNotContain("secret");
            assertThat(bytes.length).isLessThan(16 * repeats + 700);
        }
    }

    static final class Unfinished {
        public static void main(String[] arguments) throws InterruptedException {
            IpcWriter.open(Path.of(arguments[0]), Schema.of(), IpcFormat.FILE);
            System.out.println("writing");
            Thread.sleep(60_000);
        }
    }
}
