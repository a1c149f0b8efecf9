package dev.sagitta.query;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sagitta.array.Int32Array;
import dev.sagitta.array.Int64Array;
import dev.sagitta.table.Table;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;

/// What the tests of scanning and writing folders share.
abstract class FolderTest {
    @TempDir
    Path folder;

    static Table ids(long... values) {
        return Table.of("id", Int64Array.of(values));
    }

    /// Ids from 0, and keys below `keys` in a seeded random order.
    static Table keyed(int rows, int keys) {
        return Table.of(
                "id",
                Int64Array.of(LongStream.range(0, rows).toArray()),
                "key",
                Int32Array.of(new Random(1).ints(rows, 0, keys).toArray()));
    }

    static List<Object> values(Query query, String column) {
        try (Table table = query.select(column).toTable()) {
            return LongStream.range(0, table.rowCount())
                    .mapToObj(table.column(0)::getObject)
                    .toList();
        }
    }

    Path put(String name, Table table) throws IOException {
        Path file = folder.resolve(name);
        Files.createDirectories(file.getParent());
        Query.of(table).write(file);
        return file;
    }

    /// Every file and folder below the folder, hidden or not.
    List<String> tree() {
        try (Stream<Path> all = Files.walk(folder)) {
            return all.skip(1)
                    .map(path -> folder.relativize(path).toString())
                    .sorted()
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    void assertIds(Path path, long... expected) {
        assertThat(values(Query.of(path), "id"))
                .isEqualTo(LongStream.of(expected).boxed().toList());
    }
}
