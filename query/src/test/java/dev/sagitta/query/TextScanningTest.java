package dev.sagitta.query;

import static dev.sagitta.compute.Expressions.col;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.management.UnixOperatingSystemMXBean;
import dev.sagitta.array.Int64Array;
import dev.sagitta.array.StringArray;
import dev.sagitta.table.Table;
import dev.sagitta.table.WriteFormat;
import dev.sagitta.testing.Leaks;
import dev.sagitta.text.BadRow;
import dev.sagitta.text.CsvWriteOptions;
import dev.sagitta.text.JsonWriteOptions;
import dev.sagitta.text.Notice;
import dev.sagitta.text.TextCompression;
import dev.sagitta.text.TextReadOptions;
import dev.sagitta.type.Types;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class TextScanningTest extends FolderTest {
    private final List<Notice> notices = new ArrayList<>();
    private final TextReadOptions heard = TextReadOptions.defaults().withNotices(notices::add);

    @Test
    void typesComeFromAllTheFiles() throws IOException {
        text("a.csv", "zip,price\n10115,1\n");
        text("b.csv", "price,zip,late\n1.5,01067,true\n");
        text("c.csv", "");
        Query all = scan(folder, heard);
        assertThat(values(all, "zip")).containsExactly("10115", "01067");
        assertThat(values(all, "price")).containsExactly(1.0, 1.5);
        assertThat(values(all, "late")).containsExactly(null, true);
        Leaks.assertNone(() -> assertThat(all.count()).isEqualTo(2));
    }

    @Test
    void typesAreFoundOnceAndBadRowsAreToldOnce() throws IOException {
        text("a.jsonl", "{\"id\": 1}\n{\"id\"\n{\"id\": 3}\n");
        List<BadRow> bad = new ArrayList<>();
        Query all = scan(folder, heard.withBadRows(bad::add));
        assertThat(values(all, "id")).containsExactly(1L, 3L).isEqualTo(values(all, "id"));
        assertThat(bad).extracting(BadRow::line).containsExactly(2L);
    }

    @Test
    void aRunConvertsOnlyItsColumnsAndSeesAChange() throws IOException {
        text("a.csv", "id,n\n1,2\n");
        Query all = Query.of(folder);
        text("a.csv", "id,n\n1,x\n");
        assertThat(values(all, "id")).containsExactly(1L);
        assertThatThrownBy(() -> values(all, "n")).hasMessageContainingAll("a.csv", "has changed");
    }

    @Test
    void aLargeFileKeepsItsOrder() throws IOException {
        long[] ids = LongStream.range(0, 200_000).toArray();
        text(
                "a.csv",
                LongStream.of(ids)
                        .mapToObj(id -> id + ",\"two lines\nof a long note\"\n")
                        .collect(Collectors.joining("", "id,note\n", "")));
        Leaks.assertNone(() -> assertIds(folder, ids));
    }

    @Test
    void manyFilesHoldNoDescriptors() throws IOException {
        for (int file = 0; file < 300; file++) {
            text("day=" + file + "/a.csv", "id\n" + 2 * file + "\n");
        }
        var system = (UnixOperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean();
        long before = system.getOpenFileDescriptorCount();
        Query all = Query.of(folder);
        assertThat(values(all.filter(col("day").eq(7)), "id")).containsExactly(14L);
        assertThat(all.count()).isEqualTo(300);
        assertThat(system.getOpenFileDescriptorCount() - before).isLessThan(50);
    }

    @Test
    void aGivenTypeMayBeThatOfAPartition() throws IOException {
        text("store=7/a.jsonl", "{\"id\": 1}\n");
        Query all = scan(folder, heard.withType("store", Types.string()).withType("id", Types.int8()));
        assertThat(values(all, "store")).containsExactly("7");
        assertThat(values(all, "id")).containsExactly((byte) 1);
    }

    @Test
    void notesBesideTheTableAreLeftOut() throws IOException {
        text("README.txt", "Trips");
        text("about.md", "Trips");
        assertThatThrownBy(() -> Query.of(folder)).hasMessageContaining("only notes");
        text("b.txt", "id\n2\n");
        assertThat(values(scan(folder, heard), "id")).containsExactly(2L);
        text("a.csv", "id\n1\n");
        assertThat(values(scan(folder, heard), "id")).containsExactly(1L);
        assertThat(notices).anyMatch(notice -> notice.message().contains("skipped 1 .txt file"));
        assertIds(folder.resolve("?.{csv,txt}"), 1, 2);
    }

    @Test
    void onlyAGlobOrAListMixesTextWithOtherFormats() throws IOException {
        Path typed = put("a.parquet", ids(1));
        text("b.json", "{\"id\": 2}");
        assertThatThrownBy(() -> Query.of(folder)).hasMessageContainingAll("b.json: it is JSON", "a.parquet", "glob");
        assertIds(folder.resolve("*.{parquet,json}"), 1, 2);
        assertThat(values(Query.of(folder.resolve("b.json"), typed), "id")).containsExactly(2L, 1L);
        Files.move(folder.resolve("b.json"), folder.resolve("part-1"));
        assertThatThrownBy(() -> Query.of(folder)).hasMessageContaining("part-1: it is text");
    }

    @ParameterizedTest
    @MethodSource("formats")
    void partitionsComeBackAndCanBeAddedTo(WriteFormat format) throws IOException {
        FolderOptions byStore = FolderOptions.partitionedBy("store").withFormat(format);
        Query.of(Table.of("store", StringArray.of("01", "1", null), "id", StringArray.of("1", "2", "3")))
                .write(folder, byStore);
        text("README.md", "Stores");
        Query.of(Table.of("store", StringArray.of("1"), "id", StringArray.of("x")))
                .write(folder, byStore.withMode(WriteMode.APPEND));
        Query all = scan(folder, heard).sort("id");
        assertThat(values(all, "id")).containsExactly("1", "2", "3", "x");
        assertThat(values(all, "store")).containsExactly("01", "1", null, "1");
    }

    @ParameterizedTest
    @MethodSource("formats")
    void filesKeepToTheirSize(WriteFormat format) {
        Table rows = keyed(20_000, 1000);
        Written written = Query.of(rows)
                .write(folder, FolderOptions.defaults().withFormat(format).withFileBytes(40_000));
        assertThat(written.files()).hasSizeGreaterThan(1).allMatch(file -> file.bytes() <= 40_000);
        assertIds(folder, LongStream.range(0, 20_000).toArray());
    }

    @Test
    void aRowOfNullsAtTheEndOfAPartIsKept() {
        FolderOptions csv = FolderOptions.partitionedBy("key")
                .withFormat(CsvWriteOptions.defaults().withNotices(notices::add));
        Query.of(Table.of("key", Int64Array.of(1, 1, 2), "name", StringArray.of("a", null, null)))
                .write(folder, csv);
        assertThat(values(Query.of(folder), "key")).containsExactly(1L, 1L, 2L);
        assertThat(values(Query.of(folder.resolve("key=1")), "name")).containsExactly("a", null);
    }

    @Test
    void aWriteInAnotherFormatNeitherJoinsNorRemovesText() throws IOException {
        text("a.csv", "id\n1\n");
        FolderOptions overwriting = FolderOptions.defaults().withMode(WriteMode.OVERWRITE);
        assertThatThrownBy(() -> Query.of(ids(2)).write(folder, overwriting)).hasMessageContaining("would have to go");
        assertThatThrownBy(() -> Query.of(ids(2)).write(folder, overwriting.withMode(WriteMode.APPEND)))
                .hasMessageContaining("no other format");
        assertIds(folder, 1);
        Query.of(ids(2)).write(folder, overwriting.withFormat(CsvWriteOptions.defaults()));
        assertIds(folder, 2);
    }

    @ParameterizedTest
    @MethodSource("formats")
    void textNeedsAColumnBesidesItsPartitions(WriteFormat format) {
        assertThatThrownBy(() -> Query.of(ids(1, 1))
                        .write(folder, FolderOptions.partitionedBy("id").withFormat(format)))
                .hasMessageContaining("needs a column");
    }

    static List<WriteFormat> formats() {
        return List.of(
                CsvWriteOptions.defaults(),
                CsvWriteOptions.defaults().withSeparator('\t').withCompression(TextCompression.GZIP),
                JsonWriteOptions.defaults().withCompression(TextCompression.ZSTD),
                JsonWriteOptions.defaults().withArray(true));
    }

    private static Query scan(Path path, TextReadOptions options) {
        return Query.of(List.of(path), ScanOptions.defaults().withText(options));
    }

    private void text(String name, String content) throws IOException {
        Files.createDirectories(folder.resolve(name).getParent());
        Files.writeString(folder.resolve(name), content);
    }
}
