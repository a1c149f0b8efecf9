package dev.sagitta.ipc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.sagitta.core.InvalidDataException;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.table.BatchStream;
import dev.sagitta.table.RecordBatch;
import dev.sagitta.table.Table;
import dev.sagitta.type.Schema;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/// Runs on the files of apache/arrow-testing, in the folder that `SAGITTA_CORPUS` names.
class CorpusTest {
    private static Path data() {
        String corpus = System.getenv("SAGITTA_CORPUS");
        assumeTrue(corpus != null || "true".equals(System.getenv("CI")), "SAGITTA_CORPUS is not set");
        assertThat(corpus).as("SAGITTA_CORPUS, which CI requires").isNotNull();
        return Path.of(corpus, "arrow-testing", "data");
    }

    @TestFactory
    Stream<DynamicTest> everySetEqualsItsJson() throws IOException {
        Path root = data().resolve("arrow-ipc-stream/integration");
        try (Stream<Path> files = Files.walk(root)) {
            List<Path> sets = files.filter(file -> file.toString().endsWith(".json.gz"))
                    .sorted()
                    .toList();
            assertThat(sets).isNotEmpty();
            return sets.stream()
                    .map(json -> DynamicTest.dynamicTest(root.relativize(json).toString(), () -> check(json)));
        }
    }

    @Test
    void aNewerMetadataVersionIsRefused() {
        Path file = data().resolve("forward-compatibility/schema_v6.arrow");
        assertThatThrownBy(() -> Ipc.read(file))
                .isInstanceOf(InvalidDataException.class)
                .hasMessageContainingAll("schema_v6.arrow", "V6", "too new");
    }

    private static void check(Path path) throws IOException {
        try (Scope scope = Scope.open()) {
            IntegrationJson json = new IntegrationJson(path, scope);
            Schema schema = json.schema();
            List<RecordBatch> batches = json.batches();
            Table table = Table.fromBatches(schema, batches);
            for (String ending : List.of(".arrow_file", ".stream")) {
                Path file = Path.of(path.toString().replace(".json.gz", ending));
                // One set's stream has other names inside its map than its JSON.
                boolean sameNames = !file.toString().endsWith("map_non_canonical.stream");
                for (BatchStream stream : List.of(
                        Ipc.read(file),
                        Ipc.read(new ByteArrayInputStream(Files.readAllBytes(file))),
                        IpcFile.map(file).stream())) {
                    assertThat(
                                    sameNames
                                            ? stream.schema().equals(schema)
                                            : stream.schema().matches(schema))
                            .as("the schema of %s: %s", file, stream.schema())
                            .isTrue();
                    assertThat(stream.toTable().batches()).as("%s", file).isEqualTo(batches);
                }
                assertThat(IpcFile.open(file).toTable()).as("%s", file).isEqualTo(table);
                assertThat(Ipc.read(file, ReadOptions.defaults().withBatchBytes(100))
                                .toTable())
                        .as("%s in ranges", file)
                        .isEqualTo(table);
            }
            for (IpcFormat format : IpcFormat.values()) {
                Table back = Ipc.read(Ipc.toBytes(table, format)).toTable();
                assertThat(back).isEqualTo(table);
                assertThat(back.schema()).isEqualTo(schema);
            }
        }
    }
}
