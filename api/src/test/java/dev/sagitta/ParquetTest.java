package dev.sagitta;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sagitta.array.Int64Array;
import dev.sagitta.array.StringArray;
import dev.sagitta.core.ArgumentException;
import dev.sagitta.ipc.ReadOptions;
import dev.sagitta.ipc.WriteOptions;
import dev.sagitta.parquet.ParquetFile;
import dev.sagitta.parquet.ParquetReadOptions;
import dev.sagitta.parquet.ParquetWriteOptions;
import dev.sagitta.query.FolderOptions;
import dev.sagitta.table.Table;
import dev.sagitta.testing.Leaks;
import dev.sagitta.type.DictionaryType;
import dev.sagitta.type.Metadata;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ParquetTest {
    private static final Table TABLE = Table.of("id", Int64Array.of(1, 2), "name", StringArray.of("Ada", null));

    @TempDir
    Path folder;

    @Test
    void theEndingChoosesParquetAndTheContentIsReadBack() throws IOException {
        Sagitta.write(TABLE, folder.resolve("a.PARQUET"));
        Path path = Files.move(folder.resolve("a.PARQUET"), folder.resolve("renamed.arrow"));
        assertThat(ParquetFile.open(path).toTable()).isEqualTo(TABLE);
        Leaks.assertNone(() -> {
            try (Table read = Sagitta.read(path);
                    Table streamed = Sagitta.stream(path).toTable();
                    Table scanned = Sagitta.scan(path).toTable()) {
                assertThat(List.of(read, streamed, scanned)).containsOnly(TABLE);
            }
        });
        assertThatThrownBy(() -> Sagitta.map(path))
                .isInstanceOf(ArgumentException.class)
                .hasMessageContainingAll("renamed.arrow: Parquet cannot be mapped", "read");
    }

    @Test
    void generalAndOwnOptionsApply() {
        Path path = folder.resolve("a.parquet");
        Sagitta.write(TABLE, path);
        assertThat(Sagitta.read(path, ReadOptions.defaults().withColumns("name")))
                .isEqualTo(TABLE.select("name"));
        assertThat(Sagitta.stream(path, ReadOptions.defaults().withBatchBytes(1))
                        .toTable()
                        .batches())
                .hasSize(2);
        ParquetReadOptions encoded = ParquetReadOptions.defaults().withDictionaries("name");
        assertThat(List.of(
                        Sagitta.read(path, encoded).schema(),
                        Sagitta.stream(path, encoded).schema()))
                .allMatch(schema -> schema.field("name").type() instanceof DictionaryType);
    }

    @Test
    void optionsThatBelieTheNameAreRefused() {
        assertThatThrownBy(() -> Sagitta.write(TABLE, folder.resolve("a.parquet"), WriteOptions.defaults()))
                .isInstanceOf(ArgumentException.class)
                .hasMessageContainingAll("a.parquet", "calls for Parquet", "Arrow IPC", "ParquetWriteOptions");
        assertThatThrownBy(() -> Sagitta.scan(TABLE).write(folder.resolve("a.arrows"), ParquetWriteOptions.defaults()))
                .hasMessageContainingAll("a.arrows", "calls for Arrow IPC", "for Parquet");
        assertThatThrownBy(() -> Sagitta.write(TABLE, folder.resolve("b.parquet"), FolderOptions.defaults()))
                .hasMessageContaining("give ParquetWriteOptions as the format");
        assertThat(folder).isEmptyDirectory();
        Sagitta.write(TABLE, folder.resolve("a.pq"), ParquetWriteOptions.defaults());
        assertThat(ParquetFile.open(folder.resolve("a.pq")).toTable()).isEqualTo(TABLE);
    }

    @Test
    void aFileCanBeWrittenOverItselfAndKeepsTheFootersMetadata() {
        Path arrow = folder.resolve("a.arrow");
        Path path = folder.resolve("a.parquet");
        Sagitta.write(
                TABLE.withMetadata(Metadata.of("on", "schema")),
                arrow,
                WriteOptions.defaults().withMetadata(Metadata.of("on", "footer", "by", "Ada")));
        Sagitta.write(Sagitta.stream(arrow), path);
        Sagitta.write(Sagitta.stream(path), path, ParquetWriteOptions.defaults().withRowGroupRows(1));
        assertThat(ParquetFile.open(path).rowGroupCount()).isEqualTo(2);
        assertThat(Sagitta.read(path)).isEqualTo(TABLE);
        assertThat(Sagitta.read(path).schema().metadata()).isEqualTo(Metadata.of("on", "schema", "by", "Ada"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"a.parquet", "a.arrow", "a.arrows"})
    @EnabledOnOs(OS.LINUX)
    void aPipeIsReadByItsContent(String name) throws Exception {
        Sagitta.write(TABLE, folder.resolve(name));
        Path pipe = folder.resolve("pipe");
        assertThat(new ProcessBuilder("mkfifo", pipe.toString()).start().waitFor())
                .isZero();
        Process writer = new ProcessBuilder("cp", folder.resolve(name).toString(), pipe.toString()).start();
        assertThat(Sagitta.read(pipe)).isEqualTo(TABLE);
        assertThat(writer.waitFor()).isZero();
    }
}
