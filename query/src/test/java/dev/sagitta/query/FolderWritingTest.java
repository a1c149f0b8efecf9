package dev.sagitta.query;

import static dev.sagitta.compute.Expressions.col;
import static dev.sagitta.query.FolderOptions.partitionedBy;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sagitta.array.Int64Array;
import dev.sagitta.array.StringArray;
import dev.sagitta.core.CancelledException;
import dev.sagitta.core.ValueException;
import dev.sagitta.ipc.WriteOptions;
import dev.sagitta.parquet.ParquetWriteOptions;
import dev.sagitta.table.BatchStream;
import dev.sagitta.table.RecordBatch;
import dev.sagitta.table.Table;
import dev.sagitta.table.WriteFormat;
import dev.sagitta.testing.Leaks;
import dev.sagitta.testing.RandomData;
import dev.sagitta.type.DataType;
import dev.sagitta.type.TimeUnit;
import dev.sagitta.type.TimestampType;
import dev.sagitta.type.Types;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class FolderWritingTest extends FolderTest {
    private static final FolderOptions BY_KEY = partitionedBy("key");

    private static Query rows(long firstId, String... keys) {
        return Query.of(Table.of(
                "key",
                StringArray.of(keys),
                "id",
                Int64Array.of(LongStream.range(firstId, firstId + keys.length).toArray())));
    }

    private static Query rows(DataType type, long firstId, String... keys) {
        return rows(firstId, keys).withColumn("key", col("key").cast(type));
    }

    private static void assertComesBack(Query query, Path folder, FolderOptions options) {
        query.write(folder, options);
        assertThat(Query.of(folder).schema()).isEqualTo(query.schema());
        try (Table read = Query.of(folder).sort("id").toTable();
                Table expected = query.toTable()) {
            assertThat(read).isEqualTo(expected);
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void partitionsComeBackWithTheirTypesAndPlaces(boolean parquet) {
        WriteFormat format = parquet ? ParquetWriteOptions.defaults() : WriteOptions.defaults();
        List<DataType> types = List.of(
                Types.bool(),
                Types.int8(),
                Types.uint64(),
                Types.float32(),
                Types.float64(),
                Types.decimal128(20, 3),
                Types.date32(),
                Types.time(TimeUnit.NANOSECOND),
                Types.timestamp(TimeUnit.MILLISECOND),
                new TimestampType(TimeUnit.NANOSECOND, "Europe/Oslo"),
                Types.largeString(),
                Types.stringView(),
                Types.dictionary(Types.int8(), Types.string()));
        RandomData random = new RandomData(1);
        for (DataType type : types) {
            Table table = Table.of(
                    "b",
                    random.array(Types.bool(), 20),
                    "id",
                    keyed(20, 1).column("id"),
                    "a",
                    random.array(type, 20),
                    "rest",
                    random.array(parquet ? Types.list(Types.string()) : random.type(2), 20));
            Leaks.assertNone(() -> assertComesBack(
                    Query.of(table),
                    folder.resolve("t" + types.indexOf(type)),
                    partitionedBy("a", "b").withOpenFiles(3).withFormat(format)));
        }
        assertComesBack(rows(0, "2024", "2025"), folder.resolve("digits"), BY_KEY);
        assertComesBack(rows(0, "a", "b"), folder.resolve("only keys"), partitionedBy("key", "id"));
        assertComesBack(rows(0), folder.resolve("no rows"), BY_KEY);
        assertComesBack(rows(0, "a").rename("key", "../_k=y"), folder.resolve("odd name"), partitionedBy("../_k=y"));
    }

    @Test
    void aPartitionColumnOfDictionariesStaysTextWhenItOutgrowsItsIndices() {
        DataType narrow = Types.dictionary(Types.int8(), Types.string());
        for (int from : new int[] {0, 100}) {
            Query.of(keyed(200, 1))
                    .slice(from, 100)
                    .withColumn("key", col("id").cast(Types.string()).cast(narrow))
                    .write(folder, BY_KEY.withMode(WriteMode.APPEND));
            assertThat(Query.of(folder).schema().field("key").type()).isEqualTo(from == 0 ? narrow : Types.string());
        }
    }

    @Test
    void noValueEscapesTheFolderOrMeetsAnother() {
        String[] keys = {
            "..",
            "../..",
            "/",
            "\\",
            ".",
            "",
            " ",
            null,
            "__HIVE_DEFAULT_PARTITION__",
            "NULL",
            "a",
            "A",
            "%41",
            "é",
            "e\u0301",
            "a\0b",
            "x=y",
            "*"
        };
        assertComesBack(rows(0, keys), folder.resolve("out"), BY_KEY);
        assertThat(tree())
                .hasSize(1 + 2 * keys.length)
                .allMatch(name -> name.equals("out") || name.startsWith("out/key="));
        rows(100, "null", "A").write(folder.resolve("out"), BY_KEY.withMode(WriteMode.REPLACE_PARTITIONS));
        assertThat(tree().stream().map(name -> name.toLowerCase(Locale.ROOT))).doesNotHaveDuplicates();
        assertThat(values(Query.of(folder).sort("id").filter(col("id").gt(8)).limit(3), "key"))
                .containsExactly("NULL", "a", "%41");
        List<String> before = tree();
        assertThatThrownBy(() -> rows(0, "a", "x".repeat(300)).write(folder.resolve("long/er"), BY_KEY))
                .hasMessageContaining("folder name of 304 bytes");
        assertThat(tree()).isEqualTo(before);
    }

    @Test
    void theModeSaysWhatBecomesOfOldData() throws IOException {
        rows(1, "a", "b").write(folder, BY_KEY);
        Files.createFile(folder.resolve("_SUCCESS"));
        assertThatThrownBy(() -> rows(3, "c").write(folder, BY_KEY))
                .hasMessageContainingAll("already has files", "APPEND");
        rows(3, "a").write(folder, BY_KEY.withMode(WriteMode.APPEND));
        assertIds(folder, 1, 3, 2);
        rows(4, "a", "c").write(folder, BY_KEY.withMode(WriteMode.REPLACE_PARTITIONS));
        assertIds(folder, 4, 2, 5);
        Written written = Query.of(folder).filter(col("id").gt(4)).write(folder, BY_KEY.withMode(WriteMode.OVERWRITE));
        assertIds(folder, 5);
        assertThat(tree())
                .containsExactly(
                        "_SUCCESS",
                        "key=c",
                        folder.relativize(written.paths().getFirst()).toString());
    }

    @Test
    void aPartitionIsReplacedHoweverItWasSpelled() throws IOException {
        put("key=00/a.arrow", ids(7));
        put("key=01/a.arrow", ids(8));
        Query.of(keyed(1, 1)).write(folder, BY_KEY.withMode(WriteMode.REPLACE_PARTITIONS));
        assertIds(folder, 0, 8);
    }

    @Test
    void aPartitionColumnOfAnotherKindIsRefused() throws IOException {
        rows(1, "01").write(folder.resolve("declared"), BY_KEY);
        put("two spellings/key=01/a.arrow", ids(1));
        put("two spellings/key=1/a.arrow", ids(2));
        put("words/key=one/a.arrow", ids(1));
        put("stored/key=01/a.arrow", rows(1, "01").toTable());
        List<String> before = tree();
        for (String name : List.of("declared", "two spellings", "words", "stored")) {
            assertThatThrownBy(() -> rows(Types.int32(), 9, "1")
                            .write(folder.resolve(name), BY_KEY.withMode(WriteMode.REPLACE_PARTITIONS)))
                    .hasMessageContainingAll("\"key\" is string", "int32 in the new rows");
        }
        assertThat(tree()).isEqualTo(before);
    }

    @Test
    void aKeyThatFilesHoldThemselvesWidensWithNewPartitions() throws IOException {
        put("key=1/a.arrow", rows(Types.int8(), 1, "1").toTable());
        rows(Types.int32(), 2, "300").write(folder, BY_KEY.withMode(WriteMode.APPEND));
        assertThat(values(Query.of(folder), "key")).containsExactly(1, 300);
    }

    @Test
    void noPartitionIsRoundedToAFloat() {
        FolderOptions replacing = BY_KEY.withMode(WriteMode.REPLACE_PARTITIONS);
        rows(Types.float64(), 1, "0.1", "0.1000000001", "inf", "nan").write(folder.resolve("a"), BY_KEY);
        rows(Types.float32(), 5, "0.1").write(folder.resolve("a"), replacing);
        assertThat(values(Query.of(folder.resolve("a")).sort("id"), "key"))
                .containsExactly(0.1000000001, Double.POSITIVE_INFINITY, Double.NaN, 0.1);
        rows(Types.int64(), 1, "9007199254740993").write(folder.resolve("b"), BY_KEY);
        rows(Types.float64(), 2, "1.5").write(folder.resolve("b"), replacing);
        assertThat(values(Query.of(folder.resolve("b")), "key")).containsExactly("1.5", "9007199254740993");
    }

    @Test
    void anAppendChecksEveryFileThatAScanWouldRead() throws IOException {
        FolderOptions appending = BY_KEY.withMode(WriteMode.APPEND);
        Path file = folder.resolve("key=a/000000_0");
        Files.move(put("key=a/a.arrow", Table.of("id", StringArray.of("one"))), file);
        assertThatThrownBy(() -> rows(1, "b").write(folder, appending)).hasMessageContaining("\"id\" is string");
        Files.writeString(file, "PAR1\0, and more of another format");
        assertThatThrownBy(() -> rows(1, "b").write(folder, appending)).hasMessageContainingAll("000000_0", "Parquet");
        assertThat(tree()).hasSize(2);
    }

    @Test
    void aBrokenLinkIsNotAFolder() throws IOException {
        Path link = Files.createSymbolicLink(folder.resolve("out"), folder.resolve("gone"));
        assertThatThrownBy(() -> rows(1, "a").write(link, BY_KEY)).hasMessageContaining("broken link");
    }

    @Test
    void onePartitionComesBackInItsOrderOfColumns() {
        rows(1, "a").withColumn("rest", col("id")).write(folder, partitionedBy("key", "id"));
        assertThat(Query.of(folder.resolve("key=a")).schema().names()).containsExactly("id", "rest");
    }

    @Test
    void rowsThatWouldSpoilTheFolderAreRefused() {
        rows(1, "a").write(folder, BY_KEY);
        assertThatThrownBy(() -> rows(2, "a").write(folder, partitionedBy("id").withMode(WriteMode.REPLACE_PARTITIONS)))
                .hasMessageContaining("partitioned by [key], but the new rows by [id]");
        assertThatThrownBy(() ->
                        rows(2, "a").withColumn("id", col("key")).write(folder, BY_KEY.withMode(WriteMode.APPEND)))
                .hasMessageContainingAll("\"id\"", "the new rows");
        assertThatThrownBy(() -> rows(2, "a").write(folder, partitionedBy("kye")))
                .hasMessageContaining("\"kye\"");
        assertThatThrownBy(() -> rows(2, "a").write(folder)).hasMessageContaining("FolderOptions");
        assertThatThrownBy(() -> rows(2, "a")
                        .withColumn("key", col("key").cast(Types.binary()))
                        .write(folder, BY_KEY))
                .hasMessageContaining("cannot partition by");
        assertIds(folder, 1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"notes.txt", "key=a/notes.txt", "backup/a.arrow", "key=link"})
    void overwritingRemovesNothingThatIsNotItsData(String name) throws IOException {
        Path out = folder.resolve("out");
        rows(1, "a").write(out, BY_KEY);
        Path other = put("elsewhere/a.arrow", ids(2));
        Files.createDirectories(out.resolve(name).getParent());
        if (name.endsWith("link")) {
            Files.createSymbolicLink(out.resolve(name), other.getParent());
        } else {
            Files.copy(other, out.resolve(name));
        }
        List<String> before = tree();
        assertThatThrownBy(() -> rows(3, "a").write(out, BY_KEY.withMode(WriteMode.OVERWRITE)))
                .hasMessageContainingAll(name, "nothing was written");
        assertThat(tree()).isEqualTo(before);
    }

    @ParameterizedTest
    @EnumSource(names = {"APPEND", "REPLACE_PARTITIONS", "OVERWRITE"})
    void aWriteThatFailsOrIsCancelledLeavesWhatWasThere(WriteMode mode) {
        Query.of(keyed(3, 1)).write(folder, BY_KEY);
        List<String> before = tree();
        RecordBatch batch = keyed(50_000, 20).combine();
        for (boolean cancels : List.of(false, true)) {
            AtomicInteger given = new AtomicInteger();
            Query failing = Query.of(BatchStream.generate(batch.schema(), () -> {
                        if (given.incrementAndGet() == 30) {
                            assertThat(tree()).hasSizeGreaterThan(before.size());
                            assertIds(folder, 0, 1, 2);
                            if (!cancels) {
                                throw new ValueException("the source broke");
                            }
                            Thread.currentThread().interrupt();
                        }
                        return batch.retain();
                    }))
                    .with(QueryOptions.defaults().withMemory(1 << 20).withSpillFolder(folder));
            Leaks.assertNone(() -> assertThatThrownBy(
                            () -> failing.write(folder, BY_KEY.withMode(mode).withOpenFiles(8)))
                    .isInstanceOf(cancels ? CancelledException.class : ValueException.class));
            assertThat(Thread.interrupted()).isEqualTo(cancels);
            assertThat(tree()).isEqualTo(before);
        }
    }

    @Test
    void aWriteThatWasKilledCountsWhollyOrNotAtAll() throws IOException {
        put("key=a/old.arrow", ids(1));
        put("key=a/part-5-6-00000.arrow", ids(2));
        Files.writeString(folder.resolve("key=a/.sagitta-write-part-7-8-00000.tmp"), "ARROW1");
        Path marker = Files.writeString(folder.resolve(".sagitta-write-5-6.pending"), "key=a/old.arrow");
        assertIds(folder, 1);
        assertIds(folder.resolve("key=a"), 1);
        Files.move(marker, folder.resolve(".sagitta-write-5-6.committed"));
        assertIds(folder, 2);
        rows(3, "b").write(folder, BY_KEY.withMode(WriteMode.OVERWRITE));
        assertThat(tree()).hasSize(2);
    }

    @ParameterizedTest
    @ValueSource(longs = {1 << 18, 1 << 30})
    void manyPartitionsInRandomOrderGetOneFileEachAndKeepTheirOrder(long memory) {
        Query rows = Query.of(keyed(200_000, 1500))
                .batches(5000)
                .with(QueryOptions.defaults().withMemory(memory));
        Leaks.assertNone(() -> assertThat(rows.write(folder, BY_KEY).files()).hasSize(1500));
        assertThat(Query.of(folder).toTable()).isEqualTo(rows.sort("key").toTable());
    }

    @Test
    void filesStayUnderTheirSizeAndAreReported() throws IOException {
        Query rows = Query.of(keyed(300_000, 5));
        Written written = rows.write(folder, FolderOptions.defaults().withFileBytes(300_000));
        assertThat(written.rows()).isEqualTo(300_000);
        assertThat(written.files()).hasSizeBetween(13, 15);
        for (Written.File file : written.files()) {
            assertThat(file.bytes()).isEqualTo(Files.size(file.path())).isLessThan(300_000);
            assertThat(file.rows()).isEqualTo(Query.of(file.path()).count());
        }
        assertThat(Query.of(folder).toTable()).isEqualTo(rows.toTable());
        Path one = folder.resolve("one.arrow");
        assertThat(rows.write(one).files()).containsExactly(new Written.File(one, 300_000, Files.size(one)));
    }

    @ParameterizedTest
    @ValueSource(longs = {3000, 20_000})
    void theFooterCountsTowardsAFilesSize(long bytes) {
        Written written = Query.of(keyed(5000, 2))
                .batches(7)
                .with(QueryOptions.defaults().withMemory(1 << 12))
                .write(folder, BY_KEY.withFileBytes(bytes));
        assertThat(written.rows()).isEqualTo(5000);
        assertThat(written.files()).allMatch(file -> file.bytes() <= bytes);
    }

    @Test
    void aLargeDictionaryIsNotRepeatedInEveryFile() {
        Query rows = Query.of(keyed(20_000, 100))
                .withColumn(
                        "name", col("id").cast(Types.string()).cast(Types.dictionary(Types.int32(), Types.string())));
        assertComesBack(rows, folder.resolve("a"), BY_KEY);
        assertThat(rows.write(folder.resolve("b"), BY_KEY).bytes()).isLessThan(1 << 20);
    }

    @Test
    void aZipFileIsAFolderLikeAnyOther() throws IOException {
        Path archive = folder.resolve("a.zip");
        try (FileSystem zip = FileSystems.newFileSystem(archive, Map.of("create", true))) {
            assertComesBack(Query.of(keyed(1_500_000, 2)), zip.getPath("/data"), BY_KEY);
            rows(1, "a", "b").write(zip.getPath("/data"), BY_KEY.withMode(WriteMode.OVERWRITE));
            rows(3, "a").write(zip.getPath("/data"), BY_KEY.withMode(WriteMode.REPLACE_PARTITIONS));
            rows(7, "c").write(zip.getPath("one.arrow"));
        }
        try (FileSystem zip = FileSystems.newFileSystem(archive)) {
            assertIds(zip.getPath("/"), 3, 2, 7);
            assertIds(zip.getPath("data/*=b"), 2);
            assertIds(zip.getPath("*.arrow"), 7);
        }
    }
}
