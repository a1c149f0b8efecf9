package dev.sagitta.parquet;

import static dev.sagitta.parquet.Samples.DEFAULTS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sagitta.array.Array;
import dev.sagitta.array.ChunkedArray;
import dev.sagitta.array.DictionaryArray;
import dev.sagitta.array.Int64Array;
import dev.sagitta.compute.Expressions;
import dev.sagitta.core.ExecutionContext;
import dev.sagitta.parquet.internal.thrift.Struct;
import dev.sagitta.table.BatchStream;
import dev.sagitta.table.RecordBatch;
import dev.sagitta.table.Table;
import dev.sagitta.testing.Leaks;
import dev.sagitta.testing.RandomData;
import dev.sagitta.testing.Shapes;
import dev.sagitta.type.DataType;
import dev.sagitta.type.DictionaryType;
import dev.sagitta.type.Field;
import dev.sagitta.type.FixedSizeListType;
import dev.sagitta.type.ListType;
import dev.sagitta.type.Metadata;
import dev.sagitta.type.NullType;
import dev.sagitta.type.RunEndType;
import dev.sagitta.type.Schema;
import dev.sagitta.type.StructType;
import dev.sagitta.type.Types;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class RoundTripTest {
    static IntStream seeds() {
        return IntStream.range(0, 100 * Samples.EFFORT);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void aRoundTripChangesNothingAndLeaksNothing(int seed) {
        RandomData data = new RandomData(seed);
        Schema schema = Schema.of(
                Field.of("a", Samples.anyType(data, 3)),
                Field.of("b", Samples.anyType(data, 3)),
                Field.of("c", Samples.anyType(data, 1)));
        assertRoundTrip(data, data.table(schema, data.random().nextInt(200)), Samples.anyOptions(data));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void fieldsThatCannotBeNullRoundTrip(int seed) {
        RandomData data = new RandomData(seed);
        Field field = partlyRequired(data, "x", 3);
        Array values = Samples.column(field.type(), data.random().nextInt(100), _ -> value(data, field));
        assertRoundTrip(data, Table.of(Schema.of(field), List.of(values)), Samples.anyOptions(data));
    }

    @ParameterizedTest
    @EnumSource
    void everyTypeRoundTripsInEachEncoding(ParquetEncoding encoding) {
        RandomData data = new RandomData(encoding.name().hashCode());
        List<Field> fields = new ArrayList<>();
        for (DataType type : Samples.flatTypes()) {
            fields.add(Field.of("f" + fields.size(), type));
            if (!(type instanceof NullType)) {
                fields.add(Field.of("f" + fields.size(), Types.dictionary(Types.int16(), type)));
            }
        }
        RandomData.canonicalTypes().forEach(type -> fields.add(Field.of("f" + fields.size(), type)));
        assertRoundTrip(
                data,
                data.table(Schema.of(fields), 300),
                DEFAULTS.withEncoding(encoding).withPageRows(270));
    }

    @ParameterizedTest
    @EnumSource
    void longColumnsRoundTripInEachCompression(ParquetCompression compression) {
        RandomData data = new RandomData(compression.name().hashCode());
        Random random = data.random();
        int rows = 20_000;
        Table table = Table.of(
                "id", Samples.ids(rows),
                "noise", Int64Array.of(random.longs(rows).toArray()),
                "name", Samples.column(Types.string(), rows, row -> row % 9 == 0 ? null : "name " + row % 1000),
                "tags", data.array(Types.list(Types.int32()), rows));
        byte[] bytes = ParquetWriter.toBytes(table, DEFAULTS.withCompression(compression));
        for (int threads : new int[] {1, 3}) {
            ExecutionContext.current()
                    .withThreads(threads)
                    .withSimd(threads > 1)
                    .run(() -> Leaks.assertNone(() -> {
                        assertThat(ParquetWriter.toBytes(table, DEFAULTS.withCompression(compression)))
                                .isEqualTo(bytes);
                        try (Table back = Samples.read(bytes)) {
                            assertThat(back).isEqualTo(table);
                        }
                    }));
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void differencesOfEveryWidthRoundTrip(boolean simd) {
        Random random = new Random(1);
        long[] values = IntStream.range(0, 65 * 256)
                .mapToLong(row -> row < 256 ? 0 : random.nextLong() >> (64 - row / 256))
                .toArray();
        Table table = Table.of("long", Int64Array.of(values), "int", Samples.column(Types.int32(), values.length, row ->
                (int) values[row]));
        ExecutionContext.current()
                .withSimd(simd)
                .run(() -> assertThat(Samples.read(
                                ParquetWriter.toBytes(table, DEFAULTS.withEncoding(ParquetEncoding.DELTA))))
                        .isEqualTo(table));
    }

    @Test
    void anyFixedWidthIsSplitIntoByteStreamsByName() {
        RandomData data = new RandomData(1);
        for (DataType type : List.of(
                Types.int32(), Types.int64(), Types.float16(), Types.decimal128(24, 4), Types.fixedSizeBinary(19))) {
            Table table = Table.of("x", data.array(type, 101));
            byte[] bytes = ParquetWriter.toBytes(table, DEFAULTS.withEncoding("x", ParquetEncoding.BYTE_STREAM_SPLIT));
            assertThat(Crafted.details(Crafted.footer(bytes), 0).list(2, Integer.class))
                    .contains(9);
            assertThat(Samples.read(bytes)).isEqualTo(table);
        }
    }

    @Test
    void aDictionaryThatGrowsTooLargeGivesWayToPlainPages() {
        Table table = Table.of(
                "x", Samples.column(Types.string(), 9000, row -> "x".repeat(500) + (row < 4000 ? row % 10 : row)));
        byte[] bytes = ParquetWriter.toBytes(table, DEFAULTS.withPageRows(1000).withBloomFilters("x"));
        Struct chunk = Crafted.details(Crafted.footer(bytes), 0);
        assertThat(chunk.list(13, Struct.class).stream()
                        .filter(use -> use.number(1) == 0)
                        .map(use -> use.number(2)))
                .as("the encodings of its data pages")
                .containsExactlyInAnyOrder(0L, 8L);
        assertThat(Samples.read(bytes)).isEqualTo(table);
        Samples.assertSameValues(
                Samples.read(bytes, ParquetReadOptions.defaults().withDictionaries("x")), table);
        String last = "x".repeat(500) + 8999;
        assertThat(Samples.matching(bytes, Expressions.col("x").eq(last))).containsExactly(last);
    }

    @Test
    void aFewLongValuesDoNotMakeABatchHuge() {
        Table table = Table.of("x", Samples.column(Types.string(), 400, row -> "x".repeat(100_000) + row % 2));
        byte[] bytes = ParquetWriter.toBytes(table, DEFAULTS);
        List<RecordBatch> batches =
                ParquetFile.open(bytes, ParquetReadOptions.defaults().withBatchBytes(1 << 20)).stream()
                        .toTable()
                        .batches();
        assertThat(batches).allSatisfy(batch -> assertThat(batch.rowCount()).isLessThan(60));
        assertThat(Table.fromBatches(table.schema(), batches)).isEqualTo(table);
    }

    @Test
    void anOrderedDictionaryKeepsItsEntriesInOrder() {
        DictionaryType type = new DictionaryType(Types.int8(), Types.string(), true);
        Table table = Table.of("x", Array.ofValues(type, "low", "middle", "high", null, "low"))
                .slice(2, 3);
        Table back = Samples.read(ParquetWriter.toBytes(table, DEFAULTS));
        assertThat(back.schema()).isEqualTo(table.schema());
        assertThat(back.column(0)
                        .chunk(0)
                        .as(DictionaryArray.class)
                        .dictionary()
                        .toList())
                .isEqualTo(List.of("low", "middle", "high"));
    }

    @Test
    void moreEntriesThanAnIndexTypeCountsAreReadInSeveralBatches() {
        DataType type = Types.dictionary(Types.int8(), Types.string());
        List<Array> chunks = IntStream.range(0, 4)
                .mapToObj(chunk -> Samples.column(type, 100, row -> chunk + " " + row))
                .toList();
        assertRoundTrip(new RandomData(0), Table.of("x", ChunkedArray.of(chunks)), DEFAULTS);
    }

    @Test
    void whateverIsShallowEnoughToWriteCanBeRead() {
        DataType type = Types.int32();
        Object value = 7;
        for (int depth = 0; depth < 64; depth++) {
            type = Types.list(type);
            value = List.of(value);
        }
        assertThat(Samples.read(Samples.write(DEFAULTS, type, value)).column(0).getObject(0))
                .isEqualTo(value);
        Schema deeper = Schema.of(Field.of("x", Types.list(type)));
        assertThatThrownBy(() -> DEFAULTS.open(Channels.newChannel(OutputStream.nullOutputStream()), deeper))
                .hasMessageContaining("more than 64 deep");
    }

    @Test
    void metadataAndFieldIdsAreKept() {
        Field inner = Field.of("y", Types.int32()).withMetadata(Metadata.of("PARQUET:field_id", "7"));
        Schema schema = Schema.of(Field.of("x", Types.struct(inner)).withMetadata(Metadata.of("unit", "m")))
                .withMetadata(Metadata.of("origin", "北京"));
        byte[] bytes = ParquetWriter.toBytes(Table.fromBatches(schema, List.of()), DEFAULTS);
        assertThat(ParquetFile.open(bytes).schema()).isEqualTo(schema);
        assertThat(ParquetFile.open(Crafted.edit(bytes, footer -> footer.with(5, null)))
                        .schema())
                .isEqualTo(Schema.of(Field.of("x", Types.struct(inner))));
    }

    @Test
    void pathsChannelsAndStreamsGiveTheSameRows(@TempDir Path folder) throws IOException {
        Table table = Table.of("id", Samples.ids(100));
        Path path = folder.resolve("ids.parquet");
        try (ParquetWriter writer = ParquetWriter.open(path, table.schema(), DEFAULTS.withRowGroupRows(30))) {
            writer.write(table.stream()).finish();
        }
        try (ParquetFile file = ParquetFile.open(path);
                SeekableByteChannel channel = Files.newByteChannel(path);
                InputStream stream = Files.newInputStream(path)) {
            assertThat(file.toTable()).isEqualTo(table);
            assertThat(file.rowGroupCount()).isEqualTo(4);
            assertThat(file.rowGroup(3)).isEqualTo(table.slice(90, 10));
            assertThat(ParquetFile.open(channel).toTable()).isEqualTo(table);
            assertThat(ParquetFile.open(stream, ParquetReadOptions.defaults()).toTable())
                    .isEqualTo(table);
        }
    }

    @Test
    void aStreamOutlivesItsFileAndCanBeLeftEarly() {
        byte[] bytes = ParquetWriter.toBytes(Table.of("id", Samples.ids(1000)), DEFAULTS.withRowGroupRows(30));
        Leaks.assertNone(() -> {
            ParquetFile file = ParquetFile.open(bytes);
            try (BatchStream stream = file.stream()) {
                file.close();
                try (RecordBatch first = stream.next()) {
                    assertThat(first.rowCount()).isEqualTo(30);
                }
            }
        });
    }

    @Test
    void theLoopsCanBeCopied() {
        Shapes.assertCopyable(Path.of("target/classes"));
    }

    private static void assertRoundTrip(RandomData data, Table table, ParquetWriteOptions options) {
        ParquetReadOptions small =
                ParquetReadOptions.defaults().withBatchBytes(data.pick(List.of(300L, 3000L)) * table.columnCount());
        String[] names = table.schema().names().toArray(String[]::new);
        Samples.assertNoLeak(data, () -> {
            byte[] bytes = ParquetWriter.toBytes(table, options);
            try (ParquetFile file = ParquetFile.open(bytes, small);
                    Table whole = file.toTable();
                    BatchStream stream = file.stream();
                    Table streamed = stream.toTable();
                    Table encoded =
                            Samples.read(bytes, ParquetReadOptions.defaults().withDictionaries(names))) {
                assertThat(file.rowCount()).isEqualTo(table.rowCount());
                assertThat(file.info().rowGroups()).hasSize(file.rowGroupCount());
                Samples.assertSameValues(whole, table);
                Samples.assertSameValues(streamed, table);
                Samples.assertSameValues(encoded, table);
                table.schema().fields().stream()
                        .filter(field -> Samples.hasNone(field.type(), RoundTripTest::comesBackDecoded))
                        .forEach(field ->
                                assertThat(whole.schema().field(field.name())).isEqualTo(field));
            }
        });
    }

    private static boolean comesBackDecoded(DataType type) {
        return type instanceof RunEndType
                || (type instanceof DictionaryType encoded
                        && !encoded.values().children().isEmpty());
    }

    private static Field partlyRequired(RandomData data, String name, int depth) {
        DataType type = switch (depth == 0 ? 0 : data.random().nextInt(5)) {
            case 1 -> new ListType(partlyRequired(data, "item", depth - 1), data.pick(List.of(ListType.Kind.values())));
            case 2 -> new FixedSizeListType(partlyRequired(data, "item", depth - 1), 2);
            case 3, 4 -> Types.struct(partlyRequired(data, "a", depth - 1), partlyRequired(data, "b", depth - 1));
            default ->
                data.pick(List.of(
                        Types.bool(),
                        Types.int32(),
                        Types.stringView(),
                        Types.decimal128(30, 2),
                        Types.dictionary(Types.int8(), Types.string())));
        };
        return Field.of(name, type).withNullable(data.random().nextBoolean());
    }

    private static Object value(RandomData data, Field field) {
        List<Field> children = field.type().children();
        if (field.nullable() && data.random().nextInt(3) == 0) {
            return null;
        }
        if (field.type() instanceof StructType) {
            Map<String, Object> row = new LinkedHashMap<>();
            children.forEach(child -> row.put(child.name(), value(data, child)));
            return row;
        }
        return children.isEmpty()
                ? data.value(field.type())
                : Stream.generate(() -> value(data, children.getFirst()))
                        .limit(field.type() instanceof ListType ? data.random().nextInt(4) : 2)
                        .toList();
    }
}
