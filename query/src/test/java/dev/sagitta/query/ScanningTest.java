package dev.sagitta.query;

import static dev.sagitta.compute.Expressions.col;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sagitta.array.Array;
import dev.sagitta.array.Float64Array;
import dev.sagitta.array.Int32Array;
import dev.sagitta.array.Int64Array;
import dev.sagitta.array.StringArray;
import dev.sagitta.compute.Expressions;
import dev.sagitta.core.Allocator;
import dev.sagitta.core.ExecutionContext;
import dev.sagitta.core.TypeException;
import dev.sagitta.ipc.IpcFormat;
import dev.sagitta.ipc.IpcWriter;
import dev.sagitta.ipc.WriteOptions;
import dev.sagitta.table.Table;
import dev.sagitta.testing.Leaks;
import dev.sagitta.testing.RandomData;
import dev.sagitta.type.Field;
import dev.sagitta.type.Schema;
import dev.sagitta.type.Types;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ScanningTest extends FolderTest {
    @Test
    void filesComeInOrderOfNameAndNumberWithoutTheHiddenOnes() throws IOException {
        put("part-10.arrow", ids(3));
        put("part-2.arrows", ids(2));
        Files.move(put("a/b/x.arrow", ids(1)), folder.resolve("a/b/no ending"));
        put(".hidden.arrow", ids(9));
        put("_temporary/0/x.arrow", ids(9));
        Files.createFile(folder.resolve("_SUCCESS"));
        assertIds(folder, 1, 2, 3);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "*.arrow | 4",
                "**/*.arrow | 1 2 3 4",
                "**.arrow | 1 2 3 4",
                "y=202[45] | 1 2 3",
                "*/m/* | 2",
                "y=2024/**/{a,b}.* | 1 2",
                "y=2025/[c].arrow | 3"
            })
    void aGlobMatchesFilesAndWholeFolders(String glob, String expected) throws IOException {
        put("y=2024/a.arrow", ids(1));
        put("y=2024/m/b.arrow", ids(2));
        put("y=2025/[c].arrow", ids(3));
        put("z.arrow", ids(4));
        Files.writeString(folder.resolve("README.md"), "Trips");
        assertIds(
                folder.resolve(glob),
                Stream.of(expected.split(" ")).mapToLong(Long::parseLong).toArray());
    }

    @Test
    void badPathsAndFilesAreNamed() throws IOException {
        assertThatThrownBy(() -> Query.of(folder)).hasMessageContaining("the folder has no files");
        assertThatThrownBy(() -> Query.of(folder.resolve("*.arrow"))).hasMessageContaining("*.arrow: no file matches");
        assertThatThrownBy(() -> Query.of(folder.resolve("[a"))).hasMessageContaining("is not a glob");
        assertThatThrownBy(() -> Query.of(folder.resolve("gone")))
                .hasMessageContaining("gone: cannot read: there is no such file");
        Path file = put("a.arrow", ids(1));
        Query before = Query.of(folder);
        put("a.arrow", Table.of("id", StringArray.of("one")));
        assertThatThrownBy(before::toTable).hasMessageContainingAll("a.arrow", "has changed");
        Files.writeString(folder.resolve("notes.arrow"), "Some notes");
        assertThatThrownBy(() -> Query.of(folder)).hasMessageContainingAll("notes.arrow", "not an Arrow file");
        Files.move(file, folder.resolve("notes.txt"));
        Files.createSymbolicLink(folder.resolve("loop"), folder);
        Files.createSymbolicLink(folder.resolve("loop2"), folder);
        assertThatThrownBy(() -> Query.of(folder)).hasMessageContaining("symbolic links");
        assertThatThrownBy(() -> Query.of(folder.resolve("**/*.txt"))).hasMessageContaining("symbolic links");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "2024 | -1 | int64",
                "01 | 2 | string",
                "1.10 | 1.5 | string",
                "true | false | bool",
                "2024-02-29 | 2025-01-01 | date32",
                "2024-02-30 | 2025-01-01 | string",
                "1 | 99999999999999999999 | string",
                "1 | __HIVE_DEFAULT_PARTITION__ | int64",
                "2024-01-02%2003%3A04%3A05 | 2024-01-02T03%3A04%3A05.5 | timestamp[us]"
            })
    void foldersOfOthersGetATypeThatLosesNothing(String first, String second, String type) throws IOException {
        put("k=" + first + "/a.arrow", ids(1));
        put("k=" + second + "/a.arrow", ids(2));
        assertThat(Query.of(folder).toTable().schema().field("k").type()).hasToString(type);
    }

    @Test
    void folderNamesAreUnescapedAndAFileKeepsItsOwnColumn() throws IOException {
        put("_k=a%20b+c%2F%C3%A9/a.arrow", ids(1));
        put("_k=b50%/a.arrow", ids(2));
        put("_k=c/a.arrow", Table.of("id", Int64Array.of(3), "_k", StringArray.of("own")));
        put("z.arrow", ids(4));
        assertThat(values(Query.of(folder), "_k")).containsExactly("a b+c/é", "b50%", "own", null);
        assertThat(values(Query.of(folder).filter(col("_k").eq("own")), "id")).containsExactly(3L);
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void aPartitionWhoseNameCannotBeDecodedIsRefused() throws IOException {
        Path latin1 = Path.of(URI.create(folder.toUri() + "city=S%E3o"));
        Files.move(put("city=x/a.arrow", ids(1)).getParent(), latin1);
        assertThatThrownBy(() -> Query.of(folder)).hasMessageContainingAll("city=S", "the system's encoding");
    }

    @Test
    void conditionsOnPartitionAndFileColumnsSkipWholeFiles() throws IOException {
        Path kept = put("year=2024/a.arrow", ids(1, 2));
        Path lost = put("year=0/a.arrow", ids(3));
        Query all = Query.of(List.of(folder), ScanOptions.defaults().withFileColumn("file"));

        assertThat(all.filter(col("id").lt(3))
                        .filter(Expressions.lit(4048).dividedBy(col("year")).eq(2))
                        .count())
                .isEqualTo(2);
        Files.delete(lost);
        assertThat(values(all.filter(col("year").gt(2000).and(col("id").gt(1))), "file"))
                .containsExactly(kept.toString());
        assertThat(values(all.filter(col("file").eq(kept.toString())), "year")).containsExactly(2024L, 2024L);
        assertThatThrownBy(all::count).hasMessageContaining(lost.toString());
        assertThatThrownBy(() -> Query.of(List.of(kept), ScanOptions.defaults().withFileColumn("id")))
                .hasMessageContaining("cannot be called \"id\"");
    }

    @Test
    void schemasAreUnifiedByName() throws IOException {
        Field x = Field.of("x", Types.int32());
        Field y = Field.of("y", Types.string());
        put("a.arrow", Table.of("n", Int32Array.of(1), "s", Array.ofValues(Types.struct(x), Map.of("x", 1))));
        put(
                "b.arrow",
                Table.of(
                        "s",
                        Array.ofValues(Types.struct(y), Map.of("y", "b")),
                        "t",
                        StringArray.of("new"),
                        "n",
                        Float64Array.of(2.5)));
        assertThat(Query.of(folder).toTable())
                .isEqualTo(Table.of(
                        "n",
                        Float64Array.of(1, 2.5),
                        "s",
                        Array.ofValues(Types.struct(x, y), Arrays.asList(1, null), Arrays.asList(null, "b")),
                        "t",
                        StringArray.of(null, "new")));
        put("c.arrow", Table.of("n", Int64Array.of(Long.MAX_VALUE - 1)));
        assertThatThrownBy(Query.of(folder)::toTable).hasMessageContainingAll("c.arrow", "\"n\"");
        put("d.arrow", Table.of("t", Int32Array.of(1)));
        assertThatThrownBy(() -> Query.of(folder))
                .isInstanceOf(TypeException.class)
                .hasMessageContainingAll("\"t\"", "b.arrow", "d.arrow");
    }

    @ParameterizedTest
    @ValueSource(longs = {1000, 300_000, Long.MAX_VALUE})
    void aLargeFileIsReadInOrderInLessMemoryThanItHas(long batchRows) {
        Table table = keyed(4_000_000, 7);
        Path file = folder.resolve("a.arrow");
        try (IpcWriter writer = IpcWriter.open(
                file,
                table.schema(),
                IpcFormat.FILE,
                WriteOptions.defaults().withBatchRows(batchRows).withBatchBytes(Long.MAX_VALUE))) {
            writer.write(table).finish();
        }
        assertThat(Query.of(file).toTable()).isEqualTo(table);
        assertThat(Query.of(file).count()).isEqualTo(table.rowCount());
        Allocator small = Allocator.create(Allocator.Options.defaults().withLimit(24 << 20));
        assertThat(ExecutionContext.current()
                        .withAllocator(small)
                        .call(() -> Query.of(file)
                                .filter(col("id").gt(col("key").times(0)))
                                .count()))
                .isEqualTo(table.rowCount() - 1);
        Leaks.assertNone(() -> Query.of(file).limit(3).toTable().close());
    }

    @Test
    void everyTypeIsScannedFromBothFormats() throws IOException {
        for (int seed = 0; seed < 40; seed++) {
            RandomData random = new RandomData(seed);
            Table table = random.table(Schema.of(Field.of("a", random.type(2)), Field.of("b", random.type(2))), 50);
            Path file = put(seed + (seed % 2 == 0 ? ".arrow" : ".arrows"), table);
            Leaks.assertNone(() -> {
                try (Table read = Query.of(file).toTable()) {
                    assertThat(read).isEqualTo(table);
                }
            });
        }
    }
}
