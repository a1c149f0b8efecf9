package dev.sagitta.query;

import static dev.sagitta.compute.Expressions.col;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sagitta.array.Array;
import dev.sagitta.array.Int32Array;
import dev.sagitta.array.StringArray;
import dev.sagitta.core.Allocator;
import dev.sagitta.core.ExecutionContext;
import dev.sagitta.core.Validation;
import dev.sagitta.parquet.ParquetFile;
import dev.sagitta.parquet.ParquetReadOptions;
import dev.sagitta.parquet.ParquetWriteOptions;
import dev.sagitta.table.BatchStream;
import dev.sagitta.table.Table;
import dev.sagitta.testing.Leaks;
import dev.sagitta.testing.RandomData;
import dev.sagitta.type.Field;
import dev.sagitta.type.TimeUnit;
import dev.sagitta.type.Types;
import java.io.IOException;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ParquetFolderTest extends FolderTest {
    private static final ParquetWriteOptions PARQUET = ParquetWriteOptions.defaults();
    private static final FolderOptions BY_KEY =
            FolderOptions.partitionedBy("key").withFormat(PARQUET);

    @Test
    void aFolderAsSparkLeavesItIsScannedWithArrowFilesToo() throws IOException {
        put("day=1/part-00000-c000.snappy.parquet", ids(1, 2));
        put("day=2/part-00000-c000.snappy.parquet", Table.of("id", Int32Array.of(3)));
        put("day=3/a.arrow", ids(4));
        for (String name : List.of("_SUCCESS", "._SUCCESS.crc", "_metadata", "_common_metadata", "day=1/.part.crc")) {
            Files.writeString(folder.resolve(name), "PAR1");
        }
        assertIds(folder, 1, 2, 3, 4);
        Leaks.assertNone(() -> {
            assertThat(values(Query.of(folder).filter(col("id").ge(2)), "day")).containsExactly(1L, 2L, 3L);
            assertThat(Query.of(folder).count()).isEqualTo(4);
        });
    }

    @Test
    void aFilterSkipsRowGroupsAndThePlanSaysSo() throws IOException {
        Path file = folder.resolve("a.parquet");
        Query rows = Query.of(keyed(3000, 5));
        rows.write(file, PARQUET.withRowGroupRows(1000));
        byte[] bytes = Files.readAllBytes(file);
        Arrays.fill(bytes, 4, 60, (byte) 0xff);
        Files.write(file, bytes);
        assertThatThrownBy(Query.of(file)::toTable).hasMessageContainingAll("a.parquet", "row group 0");
        Table late = rows.filter(col("id").ge(1000)).select("key").toTable();
        try (SeekableByteChannel channel = Files.newByteChannel(file)) {
            for (Query all :
                    List.of(Query.of(file), Query.of(ParquetFile.open(bytes)), Query.of(ParquetFile.open(channel)))) {
                Query some = all.filter(col("id").ge(1000)).select("key");
                assertThat(some.explain()).contains("wants");
                assertThat(some.toTable()).isEqualTo(late);
            }
        }
        assertThat(Query.of(put("b.arrow", ids(1))).filter(col("id").ge(1)).explain())
                .doesNotContain("wants");
    }

    @Test
    void theOptionsOfAScanReachEachFile() throws IOException {
        put(
                "a.parquet",
                Table.of(
                        "name",
                        StringArray.of("Ada"),
                        "t",
                        Array.ofValues(Types.time(TimeUnit.MILLISECOND), 90_000_000)));
        ScanOptions encoded =
                ScanOptions.defaults().withParquet(ParquetReadOptions.defaults().withDictionaries("name"));
        assertThat(Query.of(List.of(folder), encoded)
                        .toTable()
                        .schema()
                        .field("name")
                        .type())
                .isEqualTo(Types.dictionary(Types.int32(), Types.string()));
        Leaks.assertNone(
                () -> assertThatThrownBy(Query.of(List.of(folder), encoded.withValidation(Validation.STRICT))::toTable)
                        .hasMessageContainingAll("a.parquet", "\"t\""));
    }

    @Test
    void everyModeWorksAndFormatsMix() {
        Query rows = Query.of(keyed(10, 2));
        assertThat(rows.write(folder, BY_KEY).files())
                .allMatch(file -> file.path().toString().endsWith(".parquet"));
        rows.write(folder, FolderOptions.partitionedBy("key").withMode(WriteMode.APPEND));
        assertThat(Query.of(folder).count()).isEqualTo(20);
        Query.of(folder).distinct().write(folder, BY_KEY.withMode(WriteMode.OVERWRITE));
        assertThat(Query.of(folder).sort("id").toTable()).isEqualTo(rows.toTable());
        rows.limit(0).write(folder, BY_KEY.withMode(WriteMode.OVERWRITE));
        assertThat(Query.of(folder).toTable()).isEqualTo(rows.limit(0).toTable());
    }

    @Test
    void aTypeThatParquetCannotHoldIsRefusedBeforeTheQueryRuns() {
        Table table = keyed(3, 2)
                .withColumn("either", new RandomData(1).array(Types.sparseUnion(Field.of("a", Types.int8())), 3));
        BatchStream stream = table.stream();
        assertThatThrownBy(() -> Query.of(stream).write(folder.resolve("new/out"), BY_KEY))
                .hasMessageContainingAll("out", "either", "Parquet");
        assertThatThrownBy(() -> Query.of(stream).sort("id").write(folder.resolve("a.parquet")))
                .hasMessageContainingAll("a.parquet", "either", "Parquet");
        assertThat(tree()).isEmpty();
        assertThat(stream.toTable().rowCount()).isEqualTo(3);
    }

    @Test
    void rowsWithNothingButPartitionColumnsAreRefused() {
        Query keys = Query.of(keyed(10, 2)).select("key");
        assertThatThrownBy(() -> keys.write(folder, BY_KEY)).hasMessageContaining("without columns");
        assertThat(tree()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(ints = {4, Integer.MAX_VALUE})
    void filesComeOutNearTheirSizeHoweverWellTheyCompress(int distinct) {
        Query rows = Query.of(keyed(1_000_000, distinct));
        long bytes = distinct == 4 ? 50_000 : 500_000;
        List<Written.File> files = rows.write(
                        folder, FolderOptions.defaults().withFormat(PARQUET).withFileBytes(bytes))
                .files();
        assertThat(files).hasSizeGreaterThan(3).allMatch(file -> file.bytes() <= bytes);
        assertThat(files.subList(0, files.size() - 1)).allMatch(file -> file.bytes() > bytes * 2 / 3);
        assertThat(Query.of(folder).toTable()).isEqualTo(rows.toTable());
    }

    @Test
    void manyOpenFilesHoldBackNoMoreThanTheMemoryAllows() {
        Query part = Query.of(keyed(500_000, 128));
        Query rows = part.union(Collections.nCopies(15, part).toArray(Query[]::new))
                .with(QueryOptions.defaults().withMemory(8 << 20));
        // The ids alone take 64 MB.
        Allocator limited = Allocator.create(Allocator.Options.defaults().withLimit(32 << 20));
        Written written =
                ExecutionContext.current().withAllocator(limited).withThreads(2).call(() -> rows.write(folder, BY_KEY));
        assertThat(written.files()).hasSize(128);
        assertThat(Query.of(folder).count()).isEqualTo(8_000_000);
    }
}
