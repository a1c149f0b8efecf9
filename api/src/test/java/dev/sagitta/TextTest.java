package dev.sagitta;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sagitta.array.Int64Array;
import dev.sagitta.array.StringArray;
import dev.sagitta.core.ArgumentException;
import dev.sagitta.ipc.ReadOptions;
import dev.sagitta.table.Table;
import dev.sagitta.table.WriteFormat;
import dev.sagitta.text.CsvWriteOptions;
import dev.sagitta.text.JsonWriteOptions;
import dev.sagitta.text.TextCompression;
import dev.sagitta.text.TextFormat;
import dev.sagitta.text.TextReadOptions;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TextTest {
    private static final Table TABLE = Table.of("id", Int64Array.of(1, 2), "zip", StringArray.of("01067", null));
    private static final String CSV = "id,zip\n1,01067\n2,\n";
    private static final String JSON = "{\"id\":1,\"zip\":\"01067\"}\n{\"id\":2,\"zip\":null}\n";

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {CSV, JSON})
    void textIsKnownByItsContent(String content) throws IOException {
        for (Path path :
                List.of(file("export", content), gzip("export.dat", content.getBytes(StandardCharsets.UTF_8)))) {
            assertThat(List.of(
                            Sagitta.read(path),
                            Sagitta.stream(path).toTable(),
                            Sagitta.scan(path).toTable()))
                    .containsOnly(TABLE);
            ReadOptions some = ReadOptions.defaults().withColumns("zip");
            assertThat(List.of(
                            Sagitta.read(path, some), Sagitta.stream(path, some).toTable()))
                    .containsOnly(TABLE.select("zip"));
            assertThatThrownBy(() -> Sagitta.map(path)).hasMessageContaining("CSV and JSON cannot be mapped");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"PARENT", "PAR1", "ARROW1", "FEA1"})
    void aHeaderMayStartAsABinaryFormatDoes(String name) throws IOException {
        assertThat(Sagitta.read(file("export", name + "\n1\n"))).isEqualTo(Table.of(name, Int64Array.of(1)));
    }

    @ParameterizedTest
    @ValueSource(strings = {"a.arrow", "a.PARQUET"})
    void aFileThatIsNamedAsBinaryIsNeverText(String name) throws IOException {
        assertThatThrownBy(() -> Sagitta.read(file(name, "Access denied"))).hasMessageContaining("it looks like text");
        assertThatThrownBy(() -> Sagitta.read(file(name, ""))).hasMessageContaining("it is empty");
    }

    @Test
    void otherBinaryFilesAreNamedForWhatTheyAre() throws IOException {
        assertThatThrownBy(() -> Sagitta.read(file("a.xlsx", "PK\3\4\24\0\6\0")))
                .hasMessageContainingAll("a.xlsx: this is not Arrow, Parquet, CSV or JSON", "zip");
        assertThatThrownBy(() -> Sagitta.read(file("a.csv", "PK\3\4\24\0\6\0"))).hasMessageContaining("zip");
        Sagitta.write(TABLE, folder.resolve("a.parquet"));
        Path packed = gzip("a.parquet.gz", Files.readAllBytes(folder.resolve("a.parquet")));
        assertThatThrownBy(() -> Sagitta.read(packed)).hasMessageContaining("it holds a Parquet file");
    }

    @Test
    void optionsForTextApply() throws IOException {
        Path path = Files.writeString(folder.resolve("a.json"), CSV, StandardCharsets.UTF_16LE);
        TextReadOptions options =
                TextReadOptions.defaults().withFormat(TextFormat.CSV).withEncoding(StandardCharsets.UTF_16LE);
        assertThat(List.of(
                        Sagitta.read(path, options),
                        Sagitta.stream(path, options).toTable()))
                .containsOnly(TABLE);
    }

    @Test
    void readingAPipeSeesItsLastValue() throws Exception {
        Path pipe = folder.resolve("pipe");
        assertThat(new ProcessBuilder("mkfifo", pipe.toString()).start().waitFor())
                .isZero();
        String content = "n,note\n" + ("1," + "x".repeat(1000) + "\n").repeat(9000) + "1.5,x\n";
        CompletableFuture<Path> writing =
                CompletableFuture.supplyAsync(() -> file("pipe", content), task -> new Thread(task).start());
        assertThat(Sagitta.read(pipe).column("n").getObject(9000)).isEqualTo(1.5);
        assertThat(writing.join()).exists();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            a.csv       | id,zip
            a.TSV       | id\tzip
            a.tsv.GZ    | id\tzip
            a.jsonl     | {"id":1,
            a.ndjson.gz | {"id":1,
            a.json      | [
            a.Json.gz   | [
            """)
    void theEndingChoosesHowTextIsWritten(String name, String start) throws IOException {
        Path path = folder.resolve(name);
        Sagitta.write(TABLE, path);
        try (InputStream bytes = Files.newInputStream(path)) {
            InputStream plain = name.matches("(?i).*gz") ? new GZIPInputStream(bytes) : bytes;
            assertThat(new String(plain.readAllBytes(), StandardCharsets.UTF_8)).startsWith(start);
        }
        assertThat(Sagitta.read(path)).isEqualTo(TABLE);
    }

    @Test
    void theNameFillsInWhatTheOptionsLeaveOpen() throws IOException {
        Path path = folder.resolve("a.tsv.zst");
        Sagitta.write(TABLE, path, CsvWriteOptions.defaults().withNullText("none"));
        assertThat(Files.readAllBytes(path)).startsWith(0x28, 0xb5, 0x2f, 0xfd);
        assertThat(Sagitta.read(
                        path, TextReadOptions.defaults().withSeparator('\t').withNulls("none")))
                .isEqualTo(TABLE);
    }

    @Test
    void optionsThatBelieTheNameAreRefused() {
        CsvWriteOptions csv = CsvWriteOptions.defaults();
        Map.<String, WriteFormat>of(
                        "a.tsv", csv.withSeparator(';'),
                        "a.csv", csv.withCompression(TextCompression.GZIP),
                        "a.csv.zst", csv.withCompression(TextCompression.GZIP),
                        "a.parquet", csv,
                        "a.json", csv,
                        "a.jsonl", JsonWriteOptions.defaults().withArray(true))
                .forEach((name, how) -> assertThatThrownBy(() -> Sagitta.write(TABLE, folder.resolve(name), how))
                        .isInstanceOf(ArgumentException.class)
                        .hasMessageContaining(name + ": the name calls for"));
        assertThat(folder).isEmptyDirectory();
    }

    private Path file(String name, String content) {
        try {
            return Files.writeString(folder.resolve(name), content);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Path gzip(String name, byte[] content) throws IOException {
        try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(folder.resolve(name)))) {
            out.write(content);
        }
        return folder.resolve(name);
    }
}
