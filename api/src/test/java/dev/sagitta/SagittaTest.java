package dev.sagitta;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sagitta.array.Int32Array;
import dev.sagitta.array.Int64Array;
import dev.sagitta.array.StringArray;
import dev.sagitta.core.ArgumentException;
import dev.sagitta.ipc.Compression;
import dev.sagitta.ipc.IpcFile;
import dev.sagitta.ipc.IpcFormat;
import dev.sagitta.ipc.WriteOptions;
import dev.sagitta.table.Table;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SagittaTest {
    private static final Table TABLE = Table.of("id", Int64Array.of(1, 2), "name", StringArray.of("Ada", null));

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({"a.arrow, FILE", "a.FEATHER, FILE", "a.arrows, STREAM"})
    void theEndingChoosesTheFormatAndTheContentIsReadBack(String name, IpcFormat format) throws IOException {
        Sagitta.write(TABLE, folder.resolve(name));
        Path path = Files.move(folder.resolve(name), folder.resolve("renamed.csv"));
        assertThat(IpcFile.open(path).info().format()).isEqualTo(format);
        assertThat(List.of(
                        Sagitta.read(path),
                        Sagitta.map(path),
                        Sagitta.stream(path).toTable()))
                .containsOnly(TABLE);
    }

    @Test
    void anUnknownEndingListsTheKnownOnes() {
        assertThatThrownBy(() -> Sagitta.write(TABLE, folder.resolve("a.xlsx")))
                .isInstanceOf(ArgumentException.class)
                .hasMessageContainingAll("a.xlsx", ".arrow ", ".feather", ".arrows", ".parquet", ".csv", ".jsonl");
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void aFileCanBeWrittenOverItself() {
        Path path = folder.resolve("a.arrow");
        Sagitta.write(TABLE, path);
        Sagitta.write(Sagitta.map(path), path);
        Sagitta.write(Sagitta.stream(path), path, WriteOptions.defaults().withCompression(Compression.LZ4));
        assertThat(Sagitta.read(path)).isEqualTo(TABLE);
    }

    @Test
    void aFileInAZipIsReplaced(@TempDir Path temporary) throws IOException {
        try (FileSystem zip = FileSystems.newFileSystem(temporary.resolve("a.zip"), Map.of("create", true))) {
            Sagitta.write(Table.of("n", Int32Array.of(1)), zip.getPath("a.arrow"));
            Sagitta.write(Table.of("n", Int32Array.of(2)), zip.getPath("a.arrow"));

            assertThat(Sagitta.read(zip.getPath("a.arrow"))).isEqualTo(Table.of("n", Int32Array.of(2)));
        }
    }
}
