package dev.sagitta.parquet;

import static dev.sagitta.compute.Expressions.col;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.sagitta.array.Array;
import dev.sagitta.array.Scalar;
import dev.sagitta.compute.Compute;
import dev.sagitta.compute.Expression;
import dev.sagitta.core.InvalidDataException;
import dev.sagitta.table.BatchStream;
import dev.sagitta.table.RecordBatch;
import dev.sagitta.table.Table;
import dev.sagitta.type.ExtensionType;
import dev.sagitta.type.Field;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/// Runs on the files of apache/parquet-testing, in the folder that `SAGITTA_CORPUS` names. `interop/parquet.py`
/// compares them with pyarrow. The values here are from the notes beside those that it refuses or gets wrong.
class CorpusTest {
    private static Path data() {
        String corpus = System.getenv("SAGITTA_CORPUS");
        assumeTrue(corpus != null || "true".equals(System.getenv("CI")), "SAGITTA_CORPUS is not set");
        assertThat(corpus).as("SAGITTA_CORPUS, which CI requires").isNotNull();
        return Path.of(corpus, "parquet-testing", "data");
    }

    private static ParquetFile open(String name) {
        return ParquetFile.open(data().resolve(name));
    }

    @TestFactory
    Stream<DynamicTest> aPrunedReadOfEveryFileEqualsAFullRead() throws IOException {
        try (Stream<Path> files = Files.walk(data())) {
            List<Path> sound = files.filter(file -> file.toString().endsWith(".parquet"))
                    .filter(file -> !file.getFileName().toString().matches(".*(corrupt|large_string_map).*"))
                    .sorted()
                    .toList();
            assertThat(sound).isNotEmpty();
            return sound.stream()
                    .map(file -> DynamicTest.dynamicTest(file.getFileName().toString(), () -> check(file)));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"datapage_v1-corrupt-checksum.parquet", "rle-dict-uncompressed-corrupt-checksum.parquet"})
    void aWrongChecksumIsRefused(String name) {
        assertThatThrownBy(() -> open(name).toTable())
                .isInstanceOf(InvalidDataException.class)
                .hasMessageContainingAll(name, "row group 0", "column", "checksum is wrong");
    }

    @Test
    void anEncryptedFileIsRefused() {
        assertThatThrownBy(() -> open("uniform_encryption.parquet.encrypted"))
                .hasMessageContainingAll("uniform_encryption", "it is encrypted");
    }

    @Test
    void sparksTimestampsAreMicroseconds() {
        // It was written at eight hours behind UTC.
        assertThat(open("int96_from_spark.parquet").toTable().column(0).toList())
                .containsExactly(
                        LocalDateTime.parse("2024-01-01T20:34:56.123456"),
                        LocalDateTime.parse("2024-01-01T01:00"),
                        LocalDateTime.parse("9999-12-31T03:00"),
                        LocalDateTime.parse("2024-12-30T23:00"),
                        null,
                        LocalDateTime.parse("+290000-12-30T23:00"));
    }

    @Test
    void prestosOptionalKeysMakeAMap() {
        assertThat(open("incorrect_map_schema.parquet").toTable().column(0).toList())
                .containsExactly(Map.of("name", "report", "parent", "another"));
    }

    @Test
    void aMapWithoutValuesIsAListOfItsKeys() {
        assertThat(open("map_no_value.parquet").toTable().column("my_map_no_v").toList())
                .containsExactly(List.of(1, 2, 3), List.of(4, 5, 6), List.of(7, 8, 9));
    }

    @Test
    void aChunkOfMoreThan2GiBIsReadInSeveralBatches() {
        try (ParquetFile file = open("large_string_map.brotli.parquet");
                BatchStream stream = file.stream()) {
            for (int row = 0; row < 2; row++) {
                try (RecordBatch batch = stream.next();
                        Array map = batch.column(0);
                        Array entries = map.children().getFirst();
                        Array keys = entries.children().getFirst();
                        Array values = entries.children().getLast()) {
                    MemorySegment text = keys.buffers().getLast();
                    assertThat(List.of(map.length(), keys.length(), text.byteSize()))
                            .containsExactly(1L, 1L, 1L << 30);
                    assertThat(text.get(ValueLayout.JAVA_BYTE, 0)).isEqualTo((byte) 'a');
                    assertThat(text.asSlice(1).mismatch(text)).isEqualTo((1L << 30) - 1);
                    assertThat(values.getObject(0)).isEqualTo(1);
                }
            }
            assertThat(stream.next()).isNull();
        }
    }

    private static void check(Path path) {
        ParquetFile file = ParquetFile.open(path);
        Table full = file.toTable();
        assertThat(file.info().rowGroups()).hasSize(file.rowGroupCount());
        assertThat(Samples.read(ParquetWriter.toBytes(full, Samples.DEFAULTS))).isEqualTo(full);
        List<String> flat = full.schema().fields().stream()
                .filter(field -> field.type().children().isEmpty() && !(field.type() instanceof ExtensionType))
                .map(Field::name)
                .limit(12)
                .toList();
        for (String name : full.rowCount() == 0 ? List.<String>of() : flat) {
            Scalar value = full.column(name).getScalar(full.rowCount() / 2);
            List<String> columns =
                    Stream.of(name, full.schema().names().getLast()).distinct().toList();
            for (Expression condition : List.of(
                    col(name).eq(value), col(name).le(value).not(), col(name).isNull())) {
                assertThat(Compute.filter(Samples.given(file, columns, condition), condition))
                        .as("%s", condition)
                        .isEqualTo(Compute.filter(full.select(columns.toArray(String[]::new)), condition));
            }
        }
    }
}
