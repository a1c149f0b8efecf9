package dev.sagitta.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sagitta.Sagitta;
import dev.sagitta.core.ExecutionContext;
import dev.sagitta.ipc.Compression;
import dev.sagitta.ipc.Ipc;
import dev.sagitta.ipc.IpcFile;
import dev.sagitta.ipc.IpcFormat;
import dev.sagitta.ipc.WriteOptions;
import dev.sagitta.table.BatchStream;
import dev.sagitta.table.Table;
import dev.sagitta.type.Metadata;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class ConvertTest extends CommandTest {
    @Test
    void keepsValuesAndAllMetadataThroughAPipeAndInPlace() {
        Table table = people().withMetadata(Metadata.of("on", "schema"));
        Path first = folder.resolve("a.arrow");
        Sagitta.write(
                BatchStream.of(table.schema(), List.of(table.combine().withMetadata(Metadata.of("on", "batch")))),
                first,
                WriteOptions.defaults().withMetadata(Metadata.of("on", "footer")));
        input = run("convert", first.toString(), "-", "--compression", "lz4").bytes();
        assertThat(output("info", "-")).contains("Arrow IPC stream", "lz4");
        output("convert", "-", path("b.feather"));
        output("convert", path("b.feather"), path("b.feather"), "--compression=ZSTD");
        try (IpcFile file = IpcFile.open(folder.resolve("b.feather"))) {
            assertThat(file.info().format()).isEqualTo(IpcFormat.FILE);
            assertThat(file.info().compression()).isEqualTo(Compression.ZSTD);
            assertThat(file.toTable()).isEqualTo(table);
            assertThat(file.schema().metadata().get("on")).contains("schema");
            assertThat(file.batch(0).metadata().get("on")).contains("batch");
            assertThat(file.metadata().get("on")).contains("footer");
        }
    }

    @Test
    void badInputLeavesTheOldOutputWhole() {
        String target = write("old.arrow", people());
        byte[] whole = Ipc.toBytes(
                numbers(1000), IpcFormat.STREAM, WriteOptions.defaults().withBatchRows(100));
        input = Arrays.copyOf(whole, whole.length - 100);
        Outcome outcome = run("convert", "-", target);
        assertThat(outcome.status()).isEqualTo(1);
        assertThat(outcome.err()).startsWith("sagitta: standard input").hasLineCount(1);
        assertThat(Sagitta.read(Path.of(target))).isEqualTo(people());
        assertThat(folder.toFile().list()).containsExactly("old.arrow");
    }

    @Test
    void damageThatIsReadAheadStillFailsTheConversion() throws IOException {
        byte[] whole = Ipc.toBytes(
                numbers(1000), IpcFormat.STREAM, WriteOptions.defaults().withBatchRows(100));
        Files.write(folder.resolve("cut.arrows"), Arrays.copyOf(whole, whole.length - 100));
        Outcome outcome = ExecutionContext.current()
                .withThreads(2)
                .call(() -> run("convert", path("cut.arrows"), path("b.arrow")));
        assertThat(outcome.status()).isEqualTo(1);
        assertThat(outcome.err()).startsWith("sagitta: cut.arrows").hasLineCount(1);
        assertThat(folder.toFile().list()).containsExactly("cut.arrows");
    }

    @Test
    void aSecondStreamOnStandardInputIsNotDropped() {
        byte[] one = Ipc.toBytes(people(), IpcFormat.STREAM);
        input = ByteBuffer.allocate(2 * one.length).put(one).put(one).array();
        Outcome outcome = run("convert", "-", path("both.arrow"));
        assertThat(outcome.status()).isEqualTo(1);
        assertThat(outcome.err()).contains("standard input: another stream follows");
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void refusesStandardInputThatGoesOnAfterItsEndMarker() {
        byte[] one = Ipc.toBytes(people(), IpcFormat.STREAM);
        input = ByteBuffer.allocate(one.length + 4).put(one).putInt(20).array();
        assertThat(run("convert", "-", path("out.arrow")).err()).contains("more data follows its end marker");
    }

    @Test
    void refusesToWriteBytesToATerminal() {
        terminals = Set.of(Console.Terminal.OUT);
        Outcome outcome = run("convert", write("a.arrow", people()), "-");
        assertThat(outcome.status()).isEqualTo(2);
        assertThat(outcome.bytes()).isEmpty();
    }
}
