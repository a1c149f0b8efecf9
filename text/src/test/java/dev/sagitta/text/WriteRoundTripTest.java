package dev.sagitta.text;

import static dev.sagitta.text.Written.CSV;
import static dev.sagitta.text.Written.JSON;
import static dev.sagitta.text.Written.assertRoundTrip;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sagitta.array.Array;
import dev.sagitta.core.ExecutionContext;
import dev.sagitta.table.BatchWriter;
import dev.sagitta.table.Table;
import dev.sagitta.table.WriteFormat;
import dev.sagitta.testing.Leaks;
import dev.sagitta.testing.RandomData;
import dev.sagitta.type.DataType;
import dev.sagitta.type.DictionaryType;
import dev.sagitta.type.Field;
import dev.sagitta.type.IntervalType;
import dev.sagitta.type.RunEndType;
import dev.sagitta.type.Schema;
import dev.sagitta.type.StructType;
import dev.sagitta.type.Types;
import dev.sagitta.type.UnionType;
import java.io.ByteArrayOutputStream;
import java.nio.channels.Channels;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import tools.jackson.core.JsonParser;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.json.JsonFactory;

class WriteRoundTripTest {
    private static final TextReadOptions READ = TextReadOptions.defaults();
    private static final List<String> PIECES = List.of(
            "'",
            "=",
            "+",
            "-",
            "@",
            "|",
            "SUM(",
            "1",
            "a",
            " ",
            "\t",
            "\r",
            "\n",
            "\"",
            ",",
            ";",
            "#",
            "\\",
            "\uFEFF",
            "\u0001",
            "NA",
            "北京",
            "a text that is longer than one block of a copy");

    @Test
    void flatTypesComeBackFromCsv() {
        for (long seed = 0; seed < 80; seed++) {
            RandomData data = new RandomData(seed);
            CsvWriteOptions options = CSV.withSeparator(data.pick(List.of(',', ',', ';', '\t', '|', ' ', '-', '1')));
            Schema schema = schema(data, 0, type -> !(type instanceof IntervalType));
            TextReadOptions read =
                    READ.withSchema(schema).withKeepEmptyRows(true).withDecimalMark('.');
            roundTrip(data, schema, options, read.withSeparator(options.separator()));
        }
    }

    @Test
    void nestedTypesComeBackFromJson() {
        for (long seed = 0; seed < 120; seed++) {
            RandomData data = new RandomData(seed);
            Schema schema = schema(data, 3, WriteRoundTripTest::isReadable);
            roundTrip(data, schema, JSON.withArray(seed % 2 == 0), READ.withSchema(schema));
        }
    }

    @Test
    void everyTypeGivesTheSameBytesHoweverItIsRunOrCut() {
        for (long seed = 0; seed < 60; seed++) {
            RandomData data = new RandomData(seed);
            List<Field> fields = new ArrayList<>(data.schema(3, 3).fields());
            fields.add(Field.of("canonical", data.pick(RandomData.canonicalTypes())));
            int rows = seed < 2 ? 20_000 : 1 + data.random().nextInt(200);
            Leaks.assertNone(() -> {
                try (Table table = data.table(Schema.of(fields), rows)) {
                    assertSameBytes(table, CSV);
                    assertSameBytes(table, JSON);
                    String json = Written.text(table, JSON);
                    json.lines()
                            .forEach(line ->
                                    assertThat(isOneObject(line)).as(line).isTrue());
                    assertThat(json.lines()).hasSize(rows);
                }
            });
        }
    }

    @Test
    void awkwardTextComesBackExactly() {
        for (long seed = 0; seed < 150; seed++) {
            RandomData data = new RandomData(seed);
            List<String> pieces =
                    Stream.generate(() -> data.pick(PIECES)).limit(2 + seed % 9).toList();
            Object[] texts = Stream.generate(() -> Stream.generate(() -> data.pick(pieces))
                            .limit(data.random().nextInt(5))
                            .collect(Collectors.joining()))
                    .limit(100)
                    .toArray();
            texts[50] = null;
            try (Table one = Written.column(Types.string(), texts);
                    Table two = Table.of("a", one.column("a"), "b", one.column("a"))) {
                for (Table table : List.of(one, two)) {
                    TextReadOptions read = READ.withSchema(table.schema());
                    assertRoundTrip(table, CSV, read);
                    assertRoundTrip(table, CSV.withFormulaGuard(false), read.withFormulaGuard(false));
                    assertRoundTrip(table, JSON, read);
                }
            }
        }
    }

    @Test
    void numbersComeBackWithoutASchema() {
        Random random = new Random(1);
        for (int digits = 0; digits < 19; digits++) {
            long bound = (long) Math.pow(10, digits);
            long least = digits % 2 == 0 ? 0 : -bound;
            double scale = Math.pow(10, digits % 6);
            try (Array whole = column(Types.int64(), random, () -> random.nextLong(least, bound + 1));
                    Array few = column(Types.float64(), random, () -> random.nextLong(least, bound + 1) / scale);
                    Array many = column(Types.float64(), random, () -> random.nextGaussian() * bound / 1e7);
                    Array any = column(
                            Types.float64(),
                            random,
                            () -> Math.scalb(random.nextDouble(), random.nextInt(-1080, 1030)));
                    Table table = Table.of("whole", whole, "few", few, "many", many, "any", any)) {
                assertRoundTrip(table, CSV, READ);
                assertSameBytes(table, CSV);
                try (Table finite = table.select("whole", "few", "many")) {
                    assertRoundTrip(finite, JSON, READ);
                    assertSameBytes(finite, JSON);
                }
            }
        }
    }

    @ParameterizedTest
    @EnumSource
    void compressedPiecesReadAsOneFile(TextCompression compression) {
        Object[] values = LongStream.range(0, 50_000).boxed().toArray();
        try (Table table = Written.column(Types.int64(), values);
                Table none = table.slice(0, 0)) {
            for (WriteFormat format : List.of(
                    CSV.withCompression(compression),
                    JSON.withCompression(compression),
                    JSON.withArray(true).withCompression(compression))) {
                assertRoundTrip(table, format, READ);
                TextFormat kind = format instanceof CsvWriteOptions ? TextFormat.CSV : TextFormat.JSON;
                assertRoundTrip(none, format, READ.withSchema(table.schema()).withFormat(kind));
            }
        }
    }

    private static Array column(DataType type, Random random, Supplier<Object> values) {
        return Array.from(
                type,
                Stream.generate(() -> random.nextInt(5) == 0 ? null : values.get())
                        .limit(600)
                        .toList());
    }

    private static void assertSameBytes(Table table, WriteFormat format) {
        ExecutionContext context = ExecutionContext.current();
        String plain = context.withSimd(false).withThreads(1).call(() -> Written.text(table, format));
        assertThat(context.withThreads(4).call(() -> Written.text(table, format)))
                .isEqualTo(plain);
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        try (BatchWriter writer = format.open(Channels.newChannel(out), table.schema());
                Table head = table.slice(0, 1);
                Table rest = table.slice(1, table.rowCount() - 1)) {
            writer.write(head).write(rest).finish();
        }
        assertThat(out.toString(StandardCharsets.UTF_8)).isEqualTo(plain);
    }

    private static boolean isOneObject(String line) {
        try (JsonParser parser = new JsonFactory().createParser(ObjectReadContext.empty(), line)) {
            return parser.nextToken().isStructStart() && parser.skipChildren().nextToken() == null;
        }
    }

    private static void roundTrip(RandomData data, Schema schema, WriteFormat format, TextReadOptions read) {
        Leaks.assertNone(() -> {
            try (Table table = data.table(schema, 1 + data.random().nextInt(150))) {
                assertRoundTrip(table, format, read);
            }
        });
    }

    private static Schema schema(RandomData data, int depth, Predicate<DataType> suits) {
        return Schema.of(IntStream.rangeClosed(0, data.random().nextInt(4))
                .mapToObj(index -> Field.of(
                        "c" + index,
                        Stream.generate(() -> data.random().nextInt(12) == 0
                                        ? data.pick(List.of(Types.uuid(), Types.bool8()))
                                        : data.type(depth))
                                .filter(suits)
                                .findFirst()
                                .orElseThrow()))
                .toList());
    }

    private static boolean isFlat(DataType type) {
        return type.children().isEmpty() && !(type.storage() instanceof StructType) && isReadable(type);
    }

    /// Text does not say which member of a union a value is, there is no parser for intervals, and no cast
    /// encodes nested values.
    private static boolean isReadable(DataType type) {
        return switch (type.storage()) {
            case UnionType _, IntervalType _ -> false;
            case DictionaryType dictionary -> isFlat(dictionary.values());
            case RunEndType runs -> isFlat(runs.values().type());
            default -> type.children().stream().allMatch(field -> isReadable(field.type()));
        };
    }
}
