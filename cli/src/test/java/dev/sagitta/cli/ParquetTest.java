package dev.sagitta.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.sagitta.Sagitta;
import dev.sagitta.array.Array;
import dev.sagitta.array.StringArray;
import dev.sagitta.ipc.Ipc;
import dev.sagitta.parquet.ParquetWriteOptions;
import dev.sagitta.table.Table;
import dev.sagitta.type.TimeUnit;
import dev.sagitta.type.Types;
import java.io.ByteArrayOutputStream;
import java.io.FileInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ParquetTest extends CommandTest {
    private String parquet(Table table, long groupRows) {
        Sagitta.write(
                table,
                folder.resolve("a.parquet"),
                ParquetWriteOptions.defaults().withRowGroupRows(groupRows));
        return path("a.parquet");
    }

    @ParameterizedTest
    @ValueSource(strings = {"cat", "head", "tail", "schema", "stats"})
    void showsWhatItWouldOfArrowFromAPathOrAPipe(String command) throws IOException {
        Table table = people();
        String expected = output(command, write("a.arrow", table));
        assertThat(output(command, parquet(table, 2))).isEqualTo(expected);
        input = Files.readAllBytes(folder.resolve("a.parquet"));
        assertThat(output(command, "-")).isEqualTo(expected);
    }

    @ParameterizedTest
    @ValueSource(strings = {"b.parquet", "b.arrow", "b.arrows"})
    void standardInputMayBeAFile(String name) throws IOException {
        output("convert", parquet(people(), 2), path(name));
        try (FileInputStream in = new FileInputStream(path(name))) {
            ByteArrayOutputStream out = new ByteArrayOutputStream();
            assertThat(Commands.execute(new Console(in, out, System.err, Set.of()), "validate", "-"))
                    .isZero();
            assertThat(out.toString(StandardCharsets.UTF_8)).contains("valid, 3 rows");
        }
    }

    @ParameterizedTest
    @CsvSource({"'', SNAPPY", "none, UNCOMPRESSED", "GZIP, GZIP", "zstd, ZSTD", "lz4, LZ4_RAW"})
    void convertsBothWays(String codec, String stored) {
        String first = write("a.arrow", people());
        String middle = path("b.parquet");
        output(
                codec.isEmpty()
                        ? new String[] {"convert", first, middle}
                        : new String[] {"convert", first, middle, "--compression", codec});
        assertThat(output("info", middle)).contains(stored);
        assertThat(output("diff", first, middle)).isEmpty();
        input = run("convert", middle, "-").bytes();
        assertThat(Ipc.read(input).toTable()).isEqualTo(people());
        assertThat(output("info", "-")).contains("Arrow IPC stream", "compression:  none");
    }

    @Test
    void tailReadsOnlyTheLastRowGroups() throws IOException {
        String file = parquet(numbers(1000), 100);
        byte[] bytes = Files.readAllBytes(Path.of(file));
        Arrays.fill(bytes, 4, 30, (byte) 0xff);
        Files.write(Path.of(file), bytes);
        assertThat(output("tail", file, "-n", "150"))
                .isEqualTo(output("head", write("b.arrow", numbers(1000).slice(850, 150)), "-n", "150"));
        assertThat(output("tail", file, "-n", "0")).hasLineCount(3);
        Outcome outcome = run("validate", file);
        assertThat(outcome.status()).isEqualTo(1);
        assertThat(outcome.err()).contains("a.parquet", "row group 0", "\"n\"").hasLineCount(1);
    }

    @Test
    void infoHasALineForEachColumnOverAllRowGroupsOrOne() {
        String file = parquet(numbers(1000), 1);
        String all = output("info", file);
        assertThat(all)
                .contains("writer:       sagitta", "row groups:   1,000", "and 990 more")
                .hasLineCount(22);
        assertThat(all).containsPattern("\nn +INT64 .* SNAPPY .* 0 +0 +999 +yes +no\n");
        assertThat(output("info", file, "--row-group", "7")).containsPattern(" 0 +7 +7 +yes +no\n");
        assertThat(run("info", file, "--row-group", "1000").err()).contains("no row group 1000 among 1000");
    }

    @Test
    void infoShowsTextAsTextAndPassesOverGroupsOfNulls() {
        String file = parquet(Table.of("a\033[2J", StringArray.of("z\033]0;x", null, "b\n")), 1);
        assertThat(output("info", file)).doesNotContain("\033").containsPattern(" 1 +\"b\\\\n\" +\"z\\\\u001b");
        assertThat(output("info", parquet(people().slice(0, 0), 1))).endsWith("row groups:   0\n");
    }

    @Test
    void layoutDrawsARowGroupAsItIsRead() {
        assertThat(output("layout", parquet(people(), 2), "age", "--batch", "1"))
                .startsWith("row group 1 of 2")
                .contains("age: int32 (1 row, 1 null)");
    }

    @Test
    void strictValidationChecksRanges() {
        String file = parquet(Table.of("t", Array.ofValues(Types.time(TimeUnit.MILLISECOND), 1, 90_000_000)), 9);
        assertThat(output("validate", file)).contains("valid, 2 rows");
        assertThat(run("validate", "--strict", file).err()).contains("a.parquet", "column \"t\"", "row 1");
    }

    @Test
    void aTimestampOutOfRangeLeadsToTheOptionThatReadsIt() {
        String corpus = System.getenv("SAGITTA_CORPUS");
        assumeTrue(corpus != null, "SAGITTA_CORPUS is not set");
        String file =
                Path.of(corpus, "parquet-testing/data/int96_from_spark.parquet").toString();
        for (String command : List.of("cat", "validate")) {
            assertThat(run(command, file, "--int96-unit", "ns").err()).endsWith("; use --int96-unit MICROSECOND\n");
        }
        assertThat(output("cat", file, "--int96-unit", "MICROSECOND")).contains("timestamp[us]", "9999-12-31");
    }
}
