package dev.sagitta.ipc;

import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Handles;
import dev.sagitta.core.internal.data.Layout;
import dev.sagitta.core.internal.data.Structs;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.table.RecordBatch;
import dev.sagitta.type.DataType;
import dev.sagitta.type.DecimalType;
import dev.sagitta.type.DictionaryType;
import dev.sagitta.type.ExtensionType;
import dev.sagitta.type.Field;
import dev.sagitta.type.FixedSizeBinaryType;
import dev.sagitta.type.FixedSizeListType;
import dev.sagitta.type.FloatType;
import dev.sagitta.type.IntType;
import dev.sagitta.type.IntervalType;
import dev.sagitta.type.ListType;
import dev.sagitta.type.MapType;
import dev.sagitta.type.Metadata;
import dev.sagitta.type.RunEndType;
import dev.sagitta.type.Schema;
import dev.sagitta.type.StringType;
import dev.sagitta.type.StructType;
import dev.sagitta.type.TimeUnit;
import dev.sagitta.type.TimestampType;
import dev.sagitta.type.Types;
import dev.sagitta.type.UnionType;
import java.io.IOException;
import java.io.InputStream;
import java.lang.foreign.MemorySegment;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.json.JsonFactory;

/// Reads the JSON form of Arrow's integration tests into batches, sharing no code with the IPC reader.
final class IntegrationJson {
    private final Json root;
    private final Scope scope;

    /// A map, a list, the text of a scalar, or null.
    private record Json(Object value) {
        Json get(String key) {
            return new Json(((Map<?, ?>) value).get(key));
        }

        List<Json> list() {
            return value == null
                    ? List.of()
                    : ((List<?>) value).stream().map(Json::new).toList();
        }

        boolean exists() {
            return value != null;
        }

        String text() {
            return (String) value;
        }

        int integer() {
            return Integer.parseInt(text());
        }

        boolean flag() {
            return "true".equals(value) || "1".equals(value);
        }
    }

    IntegrationJson(Path path, Scope scope) throws IOException {
        try (InputStream text = new GZIPInputStream(Files.newInputStream(path));
                JsonParser parser = new JsonFactory().createParser(ObjectReadContext.empty(), text)) {
            parser.nextToken();
            this.root = new Json(parse(parser));
        }
        this.scope = scope;
    }

    Schema schema() {
        Json schema = root.get("schema");
        return new Schema(fields(schema.get("fields")), metadata(schema.get("metadata")));
    }

    List<RecordBatch> batches() {
        Schema schema = schema();
        return root.get("batches").list().stream()
                .map(batch -> Handles.batch(
                        schema,
                        Metadata.EMPTY,
                        Structs.of(
                                schema.toStruct(),
                                batch.get("count").integer(),
                                arrays(root.get("schema").get("fields"), batch.get("columns")))))
                .toList();
    }

    private static Object parse(JsonParser parser) {
        if (parser.currentToken() == JsonToken.START_OBJECT) {
            Map<String, Object> members = new HashMap<>();
            for (String name = parser.nextName(); name != null; name = parser.nextName()) {
                parser.nextToken();
                members.put(name, parse(parser));
            }
            return members;
        }
        if (parser.currentToken() == JsonToken.START_ARRAY) {
            List<Object> elements = new ArrayList<>();
            while (parser.nextToken() != JsonToken.END_ARRAY) {
                elements.add(parse(parser));
            }
            return elements;
        }
        return parser.currentToken() == JsonToken.VALUE_NULL ? null : parser.getString();
    }

    private static Metadata metadata(Json pairs) {
        return new Metadata(pairs.list().stream()
                .map(pair -> Map.entry(pair.get("key").text(), pair.get("value").text()))
                .toList());
    }

    private static List<Field> fields(Json fields) {
        return fields.list().stream().map(IntegrationJson::field).toList();
    }

    private static Field field(Json field) {
        DataType type = valueType(field);
        Json encoding = field.get("dictionary");
        if (encoding.exists()) {
            type = new DictionaryType(
                    (IntType) type(encoding.get("indexType"), List.of()),
                    type,
                    encoding.get("isOrdered").flag());
        }
        Metadata metadata = metadata(field.get("metadata"));
        Optional<String> extension = metadata.get("ARROW:extension:name");
        if (extension.isPresent()) {
            type = new ExtensionType(
                    extension.get(),
                    type,
                    metadata.get("ARROW:extension:metadata").orElse(""));
            metadata = metadata.without("ARROW:extension:name").without("ARROW:extension:metadata");
        }
        return new Field(field.get("name").text(), type, field.get("nullable").flag(), metadata);
    }

    private static DataType valueType(Json field) {
        return type(field.get("type"), fields(field.get("children")));
    }

    private static DataType type(Json type, List<Field> children) {
        String unit = type.get("unit").text();
        return switch (type.get("name").text()) {
            case "null" -> Types.nulls();
            case "bool" -> Types.bool();
            case "int" ->
                new IntType(type.get("bitWidth").integer(), type.get("isSigned").flag());
            case "floatingpoint" ->
                new FloatType(Map.of("HALF", 16, "SINGLE", 32, "DOUBLE", 64)
                        .get(type.get("precision").text()));
            case "decimal" ->
                new DecimalType(
                        type.get("precision").integer(),
                        type.get("scale").integer(),
                        type.get("bitWidth").exists() ? type.get("bitWidth").integer() : 128);
            case "date" -> unit.equals("DAY") ? Types.date32() : Types.date64();
            case "time" -> Types.time(TimeUnit.valueOf(unit));
            case "timestamp" ->
                new TimestampType(TimeUnit.valueOf(unit), type.get("timezone").text());
            case "duration" -> Types.duration(TimeUnit.valueOf(unit));
            case "interval" -> Types.interval(IntervalType.Unit.valueOf(unit));
            case "binary" -> Types.binary();
            case "largebinary" -> Types.largeBinary();
            case "binaryview" -> Types.binaryView();
            case "utf8" -> Types.string();
            case "largeutf8" -> Types.largeString();
            case "utf8view" -> Types.stringView();
            case "fixedsizebinary" ->
                Types.fixedSizeBinary(type.get("byteWidth").integer());
            case "list" -> new ListType(children.getFirst(), ListType.Kind.LIST);
            case "largelist" -> new ListType(children.getFirst(), ListType.Kind.LARGE_LIST);
            case "listview" -> new ListType(children.getFirst(), ListType.Kind.LIST_VIEW);
            case "largelistview" -> new ListType(children.getFirst(), ListType.Kind.LARGE_LIST_VIEW);
            case "fixedsizelist" ->
                new FixedSizeListType(children.getFirst(), type.get("listSize").integer());
            case "struct" -> new StructType(children);
            case "map" ->
                new MapType(children.getFirst(), type.get("keysSorted").flag());
            case "union" ->
                new UnionType(
                        UnionType.Mode.valueOf(type.get("mode").text().toUpperCase(Locale.ROOT)),
                        children,
                        type.get("typeIds").list().stream().map(Json::integer).toList());
            case "runendencoded" -> new RunEndType(children.getFirst(), children.getLast());
            default -> throw new AssertionError("unknown type " + type);
        };
    }

    private List<ArrayData> arrays(Json fields, Json columns) {
        List<Json> each = fields.list();
        return IntStream.range(0, each.size())
                .mapToObj(i -> array(each.get(i), columns.list().get(i)))
                .toList();
    }

    private ArrayData array(Json field, Json column) {
        DataType type = field(field).type();
        if (!(type.storage() instanceof DictionaryType encoded)) {
            return values(type, field.get("children"), column);
        }
        Json entries = root.get("dictionaries").list().stream()
                .filter(dictionary ->
                        dictionary.get("id").equals(field.get("dictionary").get("id")))
                .findFirst()
                .orElseThrow();
        Json values = entries.get("data").get("columns").list().getFirst();
        return values(encoded.indices(), new Json(null), column)
                .withDictionary(type, values(encoded.values(), field.get("children"), values));
    }

    private ArrayData values(DataType type, Json childFields, Json column) {
        Layout layout = Layout.of(type);
        int width = layout.width();
        Json typeIds = column.get(column.get("TYPE_ID").exists() ? "TYPE_ID" : "TYPE");
        List<Buffer> buffers = switch (layout.kind()) {
            case NULL, FIXED_LIST, STRUCT, RUN_END -> List.of();
            case BITS -> List.of(bits(column.get("DATA")));
            case FIXED -> List.of(join(column.get("DATA"), value -> fixed(type.storage(), width, value)));
            case BINARY -> binary(type.storage(), width, column.get("DATA"));
            case VIEW -> views(type.storage(), column);
            case LIST -> List.of(integers(column.get("OFFSET"), width));
            case LIST_VIEW -> List.of(integers(column.get("OFFSET"), width), integers(column.get("SIZE"), width));
            case SPARSE_UNION -> List.of(integers(typeIds, 1));
            case DENSE_UNION -> List.of(integers(typeIds, 1), integers(column.get("OFFSET"), 4));
        };
        return ArrayData.of(
                type,
                column.get("count").integer(),
                layout.hasValidity() ? bits(column.get("VALIDITY")) : null,
                buffers,
                arrays(childFields, column.get("children")));
    }

    private static byte[] fixed(DataType type, int width, Json value) {
        return switch (type) {
            case FixedSizeBinaryType _ -> bytes(type, value);
            case FloatType(int bits)
            when bits == 64 -> integer(Double.doubleToLongBits(Double.parseDouble(value.text())), 8);
            case FloatType(int bits)
            when bits == 32 -> integer(Float.floatToIntBits((float) Double.parseDouble(value.text())), 4);
            case FloatType _ -> integer(Float.floatToFloat16(Float.parseFloat(value.text())), 2);
            case IntervalType _
            when width == 8 -> parts(integer(value.get("days"), 4), integer(value.get("milliseconds"), 4));
            case IntervalType _
            when width == 16 ->
                parts(
                        integer(value.get("months"), 4),
                        integer(value.get("days"), 4),
                        integer(value.get("nanoseconds"), 8));
            default -> integer(value, width);
        };
    }

    private List<Buffer> binary(DataType type, int width, Json values) {
        AtomicLong end = new AtomicLong();
        Stream<byte[]> ends =
                values.list().stream().map(value -> integer(end.addAndGet(bytes(type, value).length), width));
        byte[] offsets = parts(Stream.concat(Stream.of(new byte[width]), ends).toArray(byte[][]::new));
        return List.of(copy(offsets), join(values, value -> bytes(type, value)));
    }

    private List<Buffer> views(DataType type, Json column) {
        Buffer views = join(
                column.get("VIEWS"),
                view -> view.get("INLINED").exists()
                        ? parts(integer(view.get("SIZE"), 4), Arrays.copyOf(bytes(type, view.get("INLINED")), 12))
                        : parts(
                                integer(view.get("SIZE"), 4),
                                bytes(Types.binary(), view.get("PREFIX_HEX")),
                                integer(view.get("BUFFER_INDEX"), 4),
                                integer(view.get("OFFSET"), 4)));
        Stream<Buffer> data =
                column.get("VARIADIC_DATA_BUFFERS").list().stream().map(hex -> copy(bytes(Types.binary(), hex)));
        return Stream.concat(Stream.of(views), data).toList();
    }

    private Buffer bits(Json flags) {
        List<Json> each = flags.list();
        BitSet bits = new BitSet();
        IntStream.range(0, each.size()).forEach(i -> bits.set(i, each.get(i).flag()));
        return copy(Arrays.copyOf(bits.toByteArray(), Math.ceilDiv(each.size(), 8)));
    }

    private Buffer integers(Json values, int width) {
        return join(values, value -> integer(value, width));
    }

    private Buffer join(Json values, Function<Json, byte[]> encoder) {
        return copy(parts(values.list().stream().map(encoder).toArray(byte[][]::new)));
    }

    private Buffer copy(byte[] bytes) {
        return scope.copyOf(MemorySegment.ofArray(bytes));
    }

    private static byte[] bytes(DataType type, Json value) {
        return type instanceof StringType
                ? value.text().getBytes(StandardCharsets.UTF_8)
                : HexFormat.of().parseHex(value.text());
    }

    private static byte[] integer(Json value, int width) {
        return integer(new BigInteger(value.text()), width);
    }

    private static byte[] integer(long value, int width) {
        return integer(BigInteger.valueOf(value), width);
    }

    private static byte[] integer(BigInteger value, int width) {
        byte[] bytes = new byte[width];
        for (int i = 0; i < width; i++) {
            bytes[i] = value.shiftRight(8 * i).byteValue();
        }
        return bytes;
    }

    private static byte[] parts(byte[]... parts) {
        ByteBuffer joined = ByteBuffer.allocate(
                Stream.of(parts).mapToInt(part -> part.length).sum());
        Stream.of(parts).forEach(joined::put);
        return joined.array();
    }
}
