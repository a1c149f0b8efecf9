package dev.sagitta.text.internal.read;

import static dev.sagitta.text.internal.read.Reading.CSV;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sagitta.table.BatchStream;
import dev.sagitta.table.RecordBatch;
import dev.sagitta.table.Table;
import dev.sagitta.testing.Leaks;
import dev.sagitta.text.TextFile;
import dev.sagitta.text.TextReadOptions;
import dev.sagitta.type.Types;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.zip.Deflater;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StreamsTest {
    private static final int ROWS = 90_000;
    private static final String LONG = "n,x\n" + ("1," + "x".repeat(100) + "\n").repeat(ROWS);

    private static TextFile open(String text, TextReadOptions options) {
        return TextFile.open(new ByteArrayInputStream(text.getBytes(StandardCharsets.UTF_8)), options);
    }

    @Test
    void aTableFromALongStreamHasTypesFromAllOfIt() {
        Leaks.assertNone(() -> {
            try (TextFile file = open(LONG + "1.5,y\n", CSV);
                    Table table = file.toTable()) {
                assertThat(table.column("n").toList()).endsWith(1.0, 1.5);
            }
        });
    }

    @Test
    void aMisfitAfterBatchesWentOutNamesItsLineAndTheWayOut() {
        Leaks.assertNone(() -> {
            try (TextFile file = open(LONG + "1.5,y\n", CSV);
                    BatchStream batches = file.stream()) {
                assertThatThrownBy(batches::toTable)
                        .hasMessageContainingAll("line " + (ROWS + 2), "\"n\"", "\"1.5\"", "type");
            }
        });
        try (TextFile file =
                open(LONG + ",\n1.5,y\n,\n", CSV.withType("n", Types.float64()).withNotices(_ -> {}))) {
            assertThat(file.stream().toTable().column("n").slice(ROWS - 1, 3).toList())
                    .containsExactly(1.0, null, 1.5);
            assertThat(file.notices().toString()).contains("1 empty row");
        }
    }

    @Test
    void aStreamThatIsLeftEarlyLeaksNothing() {
        Leaks.assertNone(() -> {
            try (TextFile file = open(LONG, CSV);
                    BatchStream batches = file.stream();
                    RecordBatch first = batches.next()) {
                assertThat(first.rowCount()).isBetween(1L, ROWS - 1L);
            }
        });
    }

    @Test
    void aPackedFileIsReadAgainForALateValue(@TempDir Path folder) throws IOException {
        Path path = folder.resolve("late.csv.gz");
        try (OutputStream packed = new GZIPOutputStream(Files.newOutputStream(path))) {
            packed.write((LONG + "1.5,y\n").getBytes(StandardCharsets.UTF_8));
        }
        Table table = TextFile.open(path).toTable();
        assertThat(table.column("n").slice(ROWS - 1, 2).toList()).containsExactly(1.0, 1.5);
        assertThat(TextFile.open(path).stream().toTable()).isEqualTo(table);

        byte[] bytes = Files.readAllBytes(path);
        Files.write(path, Arrays.copyOf(bytes, bytes.length - 100));
        assertThatThrownBy(() -> TextFile.open(path).toTable()).hasMessageContainingAll("late.csv.gz", "cut short");
    }

    @Test
    void allOfAGzipFileMustBeSound() throws IOException {
        // The second member starts at each place around the end of the first 64 KiB.
        for (int length = 65_495; length < 65_530; length++) {
            ByteArrayOutputStream file = new ByteArrayOutputStream();
            file.write(stored("a\n" + "x".repeat(length - 3) + "\n"));
            int first = file.size();
            file.write(stored("y\n"));
            byte[] bytes = file.toByteArray();
            assertThat(Reading.once(bytes, CSV, 0, false).columns().getFirst()).hasSize(2);
            assertThat(Reading.once(Arrays.copyOf(bytes, first + 5), CSV, 0, false)
                            .error())
                    .contains("damaged");
            bytes[first] = 'z';
            assertThat(Reading.once(bytes, CSV, 0, false).error()).contains("damaged");
        }
    }

    private static byte[] stored(String text) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (OutputStream packed = new GZIPOutputStream(bytes) {
            {
                def.setLevel(Deflater.NO_COMPRESSION);
            }
        }) {
            packed.write(text.getBytes(StandardCharsets.UTF_8));
        }
        return bytes.toByteArray();
    }

    @Test
    void aFileThatChangesAfterItsTypesAreKnownIsRefused(@TempDir Path folder) throws IOException {
        Path path = Files.writeString(folder.resolve("a.csv"), "a,b\n1,2\n3,4\n");
        TextFile file = TextFile.open(path);
        assertThat(file.rowCount()).isEqualTo(2);
        Files.writeString(path, "a,b\n1,2\n3,x\n");
        assertThatThrownBy(file::toTable).hasMessageContaining("changed");
    }

    @Test
    void aRowMayBeFarLongerThanABlock() {
        String cell = "a,\n".repeat(2_000_000);
        assertThat(open("a,b\n1,\"" + cell + "\"\n2,x\n", CSV)
                        .toTable()
                        .column("b")
                        .toList())
                .containsExactly(cell, "x");
    }
}
