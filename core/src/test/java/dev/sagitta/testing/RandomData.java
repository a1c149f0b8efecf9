package dev.sagitta.testing;

import dev.sagitta.array.Array;
import dev.sagitta.array.ChunkedArray;
import dev.sagitta.array.Interval;
import dev.sagitta.array.Tensor;
import dev.sagitta.core.internal.values.JavaValues;
import dev.sagitta.table.Table;
import dev.sagitta.type.BinaryKind;
import dev.sagitta.type.BinaryType;
import dev.sagitta.type.BooleanType;
import dev.sagitta.type.CanonicalExtension;
import dev.sagitta.type.DataType;
import dev.sagitta.type.DateType;
import dev.sagitta.type.DecimalType;
import dev.sagitta.type.DictionaryType;
import dev.sagitta.type.DurationType;
import dev.sagitta.type.ExtensionType;
import dev.sagitta.type.Field;
import dev.sagitta.type.FixedSizeBinaryType;
import dev.sagitta.type.FixedSizeListType;
import dev.sagitta.type.FloatType;
import dev.sagitta.type.IntType;
import dev.sagitta.type.IntervalType;
import dev.sagitta.type.ListType;
import dev.sagitta.type.MapType;
import dev.sagitta.type.NullType;
import dev.sagitta.type.RunEndType;
import dev.sagitta.type.Schema;
import dev.sagitta.type.StringType;
import dev.sagitta.type.StructType;
import dev.sagitta.type.TensorAxes;
import dev.sagitta.type.TimeType;
import dev.sagitta.type.TimeUnit;
import dev.sagitta.type.TimestampType;
import dev.sagitta.type.Types;
import dev.sagitta.type.UnionType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/// Seeded random types, values, arrays and tables, for the property tests of every module.
public final class RandomData {
    private static final List<String> WORDS =
            List.of("", "a", "Zürich", "北京", "🙂", "twelve bytes", "thirteen bytes", "?");
    private static final List<Double> ODD_FLOATS =
            List.of(0.0, -0.0, Double.NaN, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY);

    private final Random random;

    public RandomData(long seed) {
        random = new Random(seed * 0x9E3779B97F4A7C15L);
    }

    public Random random() {
        return random;
    }

    /// Values in a form whose `equals` compares contents, byte arrays included.
    public static Object comparable(Object values) {
        return JavaValues.snapshot(values);
    }

    public static List<IntType> integerTypes() {
        return List.of(
                Types.int8(),
                Types.int16(),
                Types.int32(),
                Types.int64(),
                Types.uint8(),
                Types.uint16(),
                Types.uint32(),
                Types.uint64());
    }

    /// One of each type without children.
    public static List<DataType> flatTypes() {
        List<DataType> types = new ArrayList<>(integerTypes());
        types.addAll(List.of(Types.nulls(), Types.bool(), Types.float16(), Types.float32(), Types.float64()));
        types.addAll(List.of(
                Types.decimal32(9, 2), Types.decimal64(18, -3), Types.decimal128(38, 10), Types.decimal256(76, 20)));
        types.addAll(List.of(Types.date32(), Types.date64(), Types.timestamp(TimeUnit.MICROSECOND, "Europe/Paris")));
        for (TimeUnit unit : TimeUnit.values()) {
            types.addAll(List.of(Types.time(unit), Types.timestamp(unit), Types.duration(unit)));
        }
        Stream.of(IntervalType.Unit.values()).map(Types::interval).forEach(types::add);
        for (BinaryKind kind : BinaryKind.values()) {
            types.addAll(List.of(new BinaryType(kind), new StringType(kind)));
        }
        types.addAll(List.of(Types.fixedSizeBinary(3), Types.fixedSizeBinary(19)));
        return types;
    }

    /// One of each canonical extension type.
    public static List<DataType> canonicalTypes() {
        return List.of(
                Types.uuid(),
                Types.json(),
                Types.bool8(),
                Types.opaque(Types.binary(), "geometry", "PostGIS"),
                Types.fixedShapeTensor(Types.float32(), List.of(2, 3, 2), List.of("c", "h", "w"), List.of(2, 0, 1)),
                Types.variableShapeTensor(Types.int16(), Arrays.asList(2, null), List.of(), List.of(1, 0)),
                Types.timestampWithOffset(TimeUnit.MILLISECOND));
    }

    public <T> T pick(List<T> options) {
        return options.get(random.nextInt(options.size()));
    }

    /// Any type, nested at most `depth` deep.
    public DataType type(int depth) {
        if (depth == 0) {
            return pick(flatTypes());
        }
        return switch (random.nextInt(12)) {
            case 0, 1 -> new ListType(Field.of("item", type(depth - 1)), pick(List.of(ListType.Kind.values())));
            case 2 -> Types.fixedSizeList(type(depth - 1), random.nextInt(4));
            case 3 -> new StructType(fields(random.nextInt(4), depth - 1));
            case 4 -> Types.map(pick(List.of(Types.string(), Types.int32(), Types.stringView())), type(depth - 1));
            case 5 -> union(depth - 1);
            case 6 -> Types.dictionary(pick(integerTypes()), plainType(depth - 1));
            case 7 -> Types.runEndEncoded(pick(List.of(Types.int32(), Types.int64())), plainType(depth - 1));
            case 8 -> new ExtensionType("test.thing", plainType(depth - 1), pick(List.of("", "{\"k\": 1}")));
            default -> pick(flatTypes());
        };
    }

    public Schema schema(int columns, int depth) {
        return Schema.of(fields(columns, depth));
    }

    /// Values as `getObject` gives them, with no nulls, a few or mostly nulls.
    public List<Object> values(DataType type, int length) {
        double nulls = pick(List.of(0.0, 0.1, 0.1, 0.8));
        // A small stock of values makes runs, and keeps a dictionary within any index type.
        boolean repeats = type.storage() instanceof RunEndType || random.nextInt(4) == 0;
        List<Object> values = new ArrayList<>();
        for (int row = 0; row < length; row++) {
            boolean again = repeats && row > 0 && random.nextInt(3) > 0;
            values.add(again ? values.getLast() : random.nextDouble() < nulls ? null : value(type));
        }
        return values;
    }

    /// These values, often as a slice that starts at an odd row of a longer array.
    public Array array(DataType type, List<Object> values) {
        List<Object> before = random.nextBoolean() ? List.of() : values(type, random.nextInt(70));
        List<Object> padded = new ArrayList<>(before);
        padded.addAll(values);
        padded.addAll(values(type, random.nextInt(3)));
        try (Array whole = Array.from(type, padded)) {
            return whole.slice(before.size(), values.size());
        }
    }

    public Array array(DataType type, int length) {
        return array(type, values(type, length));
    }

    /// These values in chunks of uneven length, some empty.
    public ChunkedArray chunked(DataType type, List<Object> values) {
        List<Array> chunks = new ArrayList<>();
        for (int from = 0, to; from < values.size(); from = to) {
            to = Math.min(values.size(), from + random.nextInt(values.size() + 1));
            chunks.add(array(type, values.subList(from, to)));
        }
        ChunkedArray chunked = ChunkedArray.of(type, chunks);
        chunks.forEach(Array::close);
        return chunked;
    }

    /// A table whose batches have dictionaries of their own.
    public Table table(Schema schema, int rows) {
        List<ChunkedArray> columns = schema.fields().stream()
                .map(field -> chunked(field.type(), values(field.type(), rows)))
                .toList();
        Table table = Table.of(schema, columns);
        columns.forEach(ChunkedArray::close);
        return table;
    }

    /// One value, which is null only for a type that has no other.
    public Object value(DataType type) {
        return switch (type) {
            case NullType _ -> null;
            case BooleanType _ -> random.nextBoolean();
            case IntType integer -> integer(integer);
            case FloatType(int bits) -> real(bits);
            case DecimalType decimal ->
                new BigDecimal(
                        signed(new BigInteger(random.nextInt(3 * decimal.precision()), random)), decimal.scale());
            case DateType _ -> LocalDate.ofEpochDay(random.nextInt(-50_000, 50_000));
            case TimeType(TimeUnit unit) -> LocalTime.ofNanoOfDay(random.nextLong(unit.perDay()) * unit.nanos());
            case TimestampType(TimeUnit unit, String zone) -> {
                Instant instant = Instant.EPOCH.plus(duration(unit));
                yield zone == null ? LocalDateTime.ofInstant(instant, ZoneOffset.UTC) : instant;
            }
            case DurationType(TimeUnit unit) -> duration(unit);
            case IntervalType(IntervalType.Unit unit) -> interval(unit);
            case BinaryType _ -> bytes(random.nextInt(30));
            case StringType _ -> pick(WORDS) + (random.nextBoolean() ? "" : pick(WORDS) + random.nextInt(100));
            case FixedSizeBinaryType(int size) -> bytes(size);
            case ListType list -> values(list.element().type(), random.nextInt(4));
            case FixedSizeListType list -> values(list.element().type(), list.size());
            case StructType struct -> {
                Map<Object, Object> row = new LinkedHashMap<>();
                struct.fields()
                        .forEach(field ->
                                row.put(field.name(), values(field.type(), 1).getFirst()));
                yield row;
            }
            case MapType map -> {
                Map<Object, Object> row = new LinkedHashMap<>();
                values(map.value().type(), random.nextInt(4))
                        .forEach(item -> row.put(value(map.key().type()), item));
                yield row;
            }
            case UnionType union -> value(pick(union.fields()).type());
            // Few enough entries for any index type, however many arrays are merged.
            case DictionaryType dictionary -> new RandomData(random.nextInt(20)).value(dictionary.values());
            case RunEndType runs -> value(runs.values().type());
            case ExtensionType extension -> extensionValue(extension);
        };
    }

    private Object extensionValue(ExtensionType type) {
        return switch (type.findCanonical().orElse(null)) {
            case CanonicalExtension.Uuid _ -> new UUID(random.nextLong(), random.nextLong());
            case CanonicalExtension.Json _ -> "{\"n\": " + random.nextInt(100) + "}";
            case CanonicalExtension.Bool8 _ -> random.nextBoolean();
            case CanonicalExtension.TimestampWithOffset(TimeUnit unit) ->
                Instant.EPOCH.plus(duration(unit)).atOffset(ZoneOffset.ofTotalSeconds(60 * random.nextInt(-779, 781)));
            case CanonicalExtension.FixedShapeTensor(var shape, var axes) -> tensor(type, shape, axes);
            case CanonicalExtension.VariableShapeTensor(var shape, var axes) ->
                tensor(type.children().getFirst().type(), shape, axes);
            case null, default -> value(type.storage());
        };
    }

    private Tensor tensor(DataType list, List<Integer> sizes, TensorAxes axes) {
        List<Integer> shape = sizes.stream()
                .map(size -> size == null ? random.nextInt(4) : size)
                .toList();
        return Tensor.of(
                values(list.children().getFirst().type(), axes.size(shape)),
                axes.logical(shape).stream().mapToInt(size -> size).toArray());
    }

    private List<Field> fields(int count, int depth) {
        return IntStream.range(0, count)
                .mapToObj(i -> Field.of("f" + i, type(depth)))
                .toList();
    }

    /// Fields whose values have different classes, so that a value says which field it is in.
    private UnionType union(int depth) {
        List<Field> fields = List.of(
                Field.of("n", Types.int32()), Field.of("s", Types.string()), Field.of("l", Types.list(type(depth))));
        return new UnionType(
                pick(List.of(UnionType.Mode.values())), fields, pick(List.of(List.of(0, 1, 2), List.of(9, 127, 3))));
    }

    /// A type that IPC and pyarrow allow directly inside a dictionary, a run-end type or an extension.
    private DataType plainType(int depth) {
        DataType type = type(depth);
        return type instanceof DictionaryType
                        || type instanceof RunEndType
                        || type instanceof ExtensionType
                        || type instanceof NullType
                ? plainType(depth)
                : type;
    }

    private Number integer(IntType type) {
        long bits = switch (random.nextInt(12)) {
            case 0 -> pick(List.of(type.minValue(), type.maxValue(), -1L));
            case 1, 2, 3 -> random.nextLong();
            default -> random.nextInt(10);
        };
        return switch (type.toString()) {
            case "int8" -> (Number) (byte) bits;
            case "int16" -> (Number) (short) bits;
            case "int32" -> (Number) (int) bits;
            case "int64" -> (Number) bits;
            case "uint8", "uint16" -> (Number) (int) (bits & type.maxValue());
            case "uint32" -> (Number) (bits & type.maxValue());
            default -> new BigInteger(Long.toUnsignedString(bits));
        };
    }

    private Number real(int bits) {
        double value = random.nextInt(10) == 0 ? pick(ODD_FLOATS) : random.nextGaussian() * 100;
        return switch (bits) {
            case 16 -> (Number) Float.float16ToFloat(Float.floatToFloat16((float) value));
            case 32 -> (Number) (float) value;
            default -> (Number) value;
        };
    }

    private BigInteger signed(BigInteger magnitude) {
        return random.nextBoolean() ? magnitude : magnitude.negate();
    }

    private Duration duration(TimeUnit unit) {
        return Duration.ofSeconds(random.nextInt(), random.nextLong(unit.perSecond()) * unit.nanos());
    }

    private Interval interval(IntervalType.Unit unit) {
        return switch (unit) {
            case YEAR_MONTH -> new Interval(random.nextInt(), 0, 0);
            case DAY_TIME -> new Interval(0, random.nextInt(), random.nextInt() * 1_000_000L);
            case MONTH_DAY_NANO -> new Interval(random.nextInt(), random.nextInt(), random.nextLong());
        };
    }

    private byte[] bytes(int length) {
        byte[] bytes = new byte[length];
        random.nextBytes(bytes);
        return bytes;
    }
}
