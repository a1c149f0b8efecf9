package dev.sagitta.parquet;

import static dev.sagitta.compute.Expressions.col;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sagitta.compute.Compute;
import dev.sagitta.table.Table;
import dev.sagitta.testing.RandomData;
import dev.sagitta.type.BooleanType;
import dev.sagitta.type.DataType;
import dev.sagitta.type.DateType;
import dev.sagitta.type.DecimalType;
import dev.sagitta.type.Field;
import dev.sagitta.type.FloatType;
import dev.sagitta.type.IntType;
import dev.sagitta.type.ListType;
import dev.sagitta.type.MapType;
import dev.sagitta.type.Schema;
import dev.sagitta.type.StringType;
import dev.sagitta.type.StructType;
import dev.sagitta.type.Types;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.parquet.column.ParquetProperties.WriterVersion;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.conf.PlainParquetConfiguration;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.example.data.simple.convert.GroupRecordConverter;
import org.apache.parquet.filter2.compat.FilterCompat;
import org.apache.parquet.filter2.predicate.FilterApi;
import org.apache.parquet.filter2.predicate.FilterPredicate;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.ColumnIOFactory;
import org.apache.parquet.io.LocalInputFile;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.io.RecordReader;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/// Exchanges files with parquet-java.
class ParquetJavaTest {
    private static final List<DataType> FLAT = List.of(
            Types.bool(),
            Types.int32(),
            Types.int64(),
            Types.float32(),
            Types.float64(),
            Types.string(),
            Types.binary(),
            Types.fixedSizeBinary(5),
            Types.decimal128(24, 4),
            Types.date32());
    private static final List<CompressionCodecName> CODECS = List.of(
            CompressionCodecName.UNCOMPRESSED,
            CompressionCodecName.SNAPPY,
            CompressionCodecName.GZIP,
            CompressionCodecName.ZSTD,
            CompressionCodecName.LZ4_RAW);

    @TempDir
    Path folder;

    static IntStream seeds() {
        return IntStream.range(0, 30 * Samples.EFFORT);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void nestedRowsGoBothWays(int seed) throws IOException {
        RandomData data = new RandomData(seed);
        Schema schema =
                Schema.of(Field.of("a", type(data, 3)), Field.of("b", type(data, 2)), Field.of("c", type(data, 0)));
        Table table = data.table(schema, 150).withColumn("id", Samples.ids(150));
        List<Group> rows = read(ParquetWriter.toBytes(table, Samples.anyOptions(data)), FilterCompat.NOOP);
        for (Field field : schema.fields()) {
            assertThat(RandomData.comparable(rows.stream()
                            .map(row -> value(row, field.name(), field.type()))
                            .toList()))
                    .isEqualTo(RandomData.comparable(table.column(field.name()).toList()));
        }
        for (WriterVersion version : WriterVersion.values()) {
            ParquetFile file = ParquetFile.open(write(
                    rows,
                    builder -> builder.withWriterVersion(version)
                            .withCompressionCodec(data.pick(CODECS))
                            .withDictionaryEncoding(data.random().nextBoolean())
                            .withDictionaryPageSize(200)
                            .withByteStreamSplitEncoding(data.random().nextBoolean())
                            .withBloomFilterEnabled("id", true)
                            .withBloomFilterNDV("id", 150)));
            Samples.assertSameValues(file.toTable(), table);
            Table given = Samples.given(file, table.schema().names(), col("id").eq(77));
            assertThat(given.rowCount()).isLessThan(30);
            Samples.assertSameValues(Compute.filter(given, col("id").eq(77)), table.slice(77, 1));
        }
    }

    @Test
    void itSkipsOurPagesByTheirIndex() throws IOException {
        Table table = Table.of(
                "id", Samples.ids(1000),
                "name", Samples.column(Types.string(), 1000, row -> row < 100 ? null : "name " + row),
                "list", Samples.column(Types.list(Types.int32()), 1000, row -> Collections.nCopies(row % 3, row)));
        byte[] file = ParquetWriter.toBytes(table, Samples.DEFAULTS.withPageRows(50));
        Map<FilterPredicate, Table> expected = Map.of(
                FilterApi.gtEq(FilterApi.longColumn("id"), 949L), table.slice(900, 100),
                FilterApi.eq(FilterApi.binaryColumn("name"), Binary.fromString("name 510")), table.slice(500, 50),
                FilterApi.eq(FilterApi.binaryColumn("name"), null), table.slice(0, 100));
        for (FilterPredicate condition : expected.keySet()) {
            assertThat(read(file, FilterCompat.get(condition)).stream()
                            .map(row -> value(row, "list", Types.list(Types.int32())))
                            .toList())
                    .isEqualTo(expected.get(condition).column("list").toList());
        }
    }

    @Test
    void eachSideSkipsByTheOthersBloomFilter() throws IOException {
        Table table = Table.of("x", Samples.column(Types.string(), 30, row -> "name " + (100 + 2 * row)));
        byte[] ours = ParquetWriter.toBytes(
                table, Samples.DEFAULTS.withEncoding(ParquetEncoding.PLAIN).withBloomFilters("x"));
        ParquetFile theirs = ParquetFile.open(write(
                read(ours, FilterCompat.NOOP),
                builder -> builder.withDictionaryEncoding(false).withBloomFilterNDV("x", 1000)));
        for (int number = 100; number < 112; number++) {
            String name = "name " + number;
            FilterPredicate condition = FilterApi.eq(FilterApi.binaryColumn("x"), Binary.fromString(name));
            assertThat(List.of(
                            read(ours, FilterCompat.get(condition)).isEmpty(),
                            Samples.given(theirs, List.of("x"), col("x").eq(name))
                                            .rowCount()
                                    == 0))
                    .as(name)
                    .containsOnly(number % 2 == 1);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        repeated int32 x; | [7]
        repeated group x { optional int32 a; } | [{a=7}]
        optional group x (LIST) { repeated int32 a; } | [7]
        optional group x (LIST) { repeated group bag { optional int32 a; } } | [7]
        optional group x (LIST) { repeated group array { required int32 a; } } | [{a=7}]
        optional group x (LIST) { repeated group x_tuple { required int32 a; } } | [{a=7}]
        optional group x (LIST) { repeated group e { required int32 a; optional int32 b; } } | [{a=7, b=7}]
        optional group x (LIST) { repeated group e (LIST) { repeated int32 a; } } | [[7]]
        optional group x (MAP_KEY_VALUE) { repeated group m { required int32 k; optional int32 v; } } | {7=7}
        optional group x (MAP) { repeated group m (MAP_KEY_VALUE) { required int32 k; required int32 v; } } | {7=7}
        optional group x (MAP) { repeated group m { required group k { required int32 a; } optional int32 v; } } \
        | {{a=7}=7}
        """)
    void olderListsAndMapsAreUnderstood(String column, String expected) throws IOException {
        Group row = sevens(new SimpleGroup(MessageTypeParser.parseMessageType("message m { " + column + " }")));
        assertThat(ParquetFile.open(write(List.of(row), builder -> builder))
                        .toTable()
                        .column(0)
                        .getObject(0))
                .hasToString(expected);
    }

    private static Group sevens(Group group) {
        for (int field = 0; field < group.getType().getFieldCount(); field++) {
            if (group.getType().getType(field).isPrimitive()) {
                group.add(field, 7);
            } else {
                sevens(group.addGroup(field));
            }
        }
        return group;
    }

    private static DataType type(RandomData data, int depth) {
        return switch (depth == 0 ? 0 : data.random().nextInt(5)) {
            case 1, 2 -> Types.list(type(data, depth - 1));
            case 3 -> Types.struct(Field.of("p", type(data, depth - 1)), Field.of("q", type(data, depth - 1)));
            case 4 -> Types.map(Types.string(), type(data, depth - 1));
            default -> data.pick(FLAT);
        };
    }

    private static Object value(Group parent, String name, DataType type) {
        if (parent.getFieldRepetitionCount(name) == 0) {
            return null;
        }
        Map<Object, Object> pairs = new LinkedHashMap<>();
        return switch (type) {
            case ListType list ->
                members(parent.getGroup(name, 0))
                        .map(member -> value(member, "element", list.element().type()))
                        .toList();
            case MapType map -> {
                members(parent.getGroup(name, 0))
                        .forEach(pair -> pairs.put(
                                pair.getString("key", 0),
                                value(pair, "value", map.value().type())));
                yield pairs;
            }
            case StructType struct -> {
                struct.fields()
                        .forEach(field ->
                                pairs.put(field.name(), value(parent.getGroup(name, 0), field.name(), field.type())));
                yield pairs;
            }
            case BooleanType _ -> parent.getBoolean(name, 0);
            case IntType integer when integer.bits() == 32 -> parent.getInteger(name, 0);
            case IntType _ -> parent.getLong(name, 0);
            case FloatType(int bits) when bits == 32 -> parent.getFloat(name, 0);
            case FloatType _ -> parent.getDouble(name, 0);
            case DateType _ -> LocalDate.ofEpochDay(parent.getInteger(name, 0));
            case StringType _ -> parent.getString(name, 0);
            case DecimalType decimal ->
                new BigDecimal(new BigInteger(parent.getBinary(name, 0).getBytes()), decimal.scale());
            default -> parent.getBinary(name, 0).getBytes();
        };
    }

    private static Stream<Group> members(Group list) {
        return IntStream.range(0, list.getFieldRepetitionCount(0)).mapToObj(index -> list.getGroup(0, index));
    }

    /// The rows of the row groups and pages that the filter leaves.
    private List<Group> read(byte[] file, FilterCompat.Filter filter) throws IOException {
        var options = org.apache.parquet.ParquetReadOptions.builder(new PlainParquetConfiguration())
                .usePageChecksumVerification(true)
                .withRecordFilter(filter)
                .build();
        List<Group> rows = new ArrayList<>();
        Path path = Files.write(folder.resolve("ours.parquet"), file);
        try (ParquetFileReader reader = ParquetFileReader.open(new LocalInputFile(path), options)) {
            MessageType schema = reader.getFileMetaData().getSchema();
            for (PageReadStore pages; (pages = reader.readNextFilteredRowGroup()) != null; ) {
                RecordReader<Group> records = new ColumnIOFactory(
                                reader.getFileMetaData().getCreatedBy())
                        .getColumnIO(schema)
                        .getRecordReader(pages, new GroupRecordConverter(schema));
                Stream.generate(records::read).limit(pages.getRowCount()).forEach(rows::add);
            }
        }
        return rows;
    }

    private byte[] write(List<Group> rows, UnaryOperator<ExampleParquetWriter.Builder> options) throws IOException {
        Path path = folder.resolve("theirs.parquet");
        Files.deleteIfExists(path);
        try (var writer = options.apply(ExampleParquetWriter.builder(new LocalOutputFile(path))
                        .withConf(new PlainParquetConfiguration())
                        .withType((MessageType) rows.getFirst().getType())
                        .withPageRowCountLimit(20)
                        .withMinRowCountForPageSizeCheck(1))
                .build()) {
            for (Group row : rows) {
                writer.write(row);
            }
        }
        return Files.readAllBytes(path);
    }
}
