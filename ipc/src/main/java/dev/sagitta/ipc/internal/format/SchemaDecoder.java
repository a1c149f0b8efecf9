package dev.sagitta.ipc.internal.format;

import com.google.flatbuffers.Table;
import dev.sagitta.core.InvalidDataException;
import dev.sagitta.core.SagittaException;
import dev.sagitta.core.TypeException;
import dev.sagitta.core.internal.check.Validator;
import dev.sagitta.core.internal.text.ExtensionKeys;
import dev.sagitta.type.BinaryKind;
import dev.sagitta.type.BinaryType;
import dev.sagitta.type.BooleanType;
import dev.sagitta.type.DataType;
import dev.sagitta.type.DateType;
import dev.sagitta.type.DecimalType;
import dev.sagitta.type.DictionaryType;
import dev.sagitta.type.DurationType;
import dev.sagitta.type.Field;
import dev.sagitta.type.FixedSizeBinaryType;
import dev.sagitta.type.FixedSizeListType;
import dev.sagitta.type.FloatType;
import dev.sagitta.type.IntType;
import dev.sagitta.type.IntervalType;
import dev.sagitta.type.ListType;
import dev.sagitta.type.MapType;
import dev.sagitta.type.Metadata;
import dev.sagitta.type.NullType;
import dev.sagitta.type.RunEndType;
import dev.sagitta.type.Schema;
import dev.sagitta.type.StringType;
import dev.sagitta.type.StructType;
import dev.sagitta.type.TimeType;
import dev.sagitta.type.TimeUnit;
import dev.sagitta.type.TimestampType;
import dev.sagitta.type.Types;
import dev.sagitta.type.UnionType;
import java.nio.ByteOrder;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.apache.arrow.flatbuf.Date;
import org.apache.arrow.flatbuf.Decimal;
import org.apache.arrow.flatbuf.DictionaryEncoding;
import org.apache.arrow.flatbuf.Duration;
import org.apache.arrow.flatbuf.FixedSizeBinary;
import org.apache.arrow.flatbuf.FixedSizeList;
import org.apache.arrow.flatbuf.FloatingPoint;
import org.apache.arrow.flatbuf.Int;
import org.apache.arrow.flatbuf.Interval;
import org.apache.arrow.flatbuf.Time;
import org.apache.arrow.flatbuf.Timestamp;
import org.apache.arrow.flatbuf.Type;
import org.apache.arrow.flatbuf.Union;

/// Reads a schema from its FlatBuffer.
final class SchemaDecoder {
    private final FlatInput input;
    private final Deque<Long> dictionaryIds = new ArrayDeque<>();

    private SchemaDecoder(FlatInput input) {
        this.input = input;
    }

    static WireSchema decode(org.apache.arrow.flatbuf.Schema flat, FlatInput input) {
        SchemaDecoder decoder = new SchemaDecoder(input);
        Schema schema = new Schema(
                decoder.fields(flat.fieldsLength(), flat::fields, 0),
                input.metadata(flat.customMetadataLength(), flat::customMetadata));
        ByteOrder order = pick(flat.endianness(), "byte order", ByteOrder.LITTLE_ENDIAN, ByteOrder.BIG_ENDIAN);
        return WireSchema.of(schema, decoder.dictionaryIds::remove, order);
    }

    private List<Field> fields(int count, IntFunction<org.apache.arrow.flatbuf.Field> flat, int depth) {
        List<Field> fields = new ArrayList<>(input.count(count, Integer.BYTES));
        for (int i = 0; i < count; i++) {
            fields.add(field(flat.apply(i), depth));
        }
        return fields;
    }

    private Field field(org.apache.arrow.flatbuf.Field flat, int depth) {
        if (depth > Validator.MAX_DEPTH) {
            throw new InvalidDataException("types are nested more than " + Validator.MAX_DEPTH + " deep");
        }
        String name = input.text(flat.nameAsByteBuffer());
        try {
            DictionaryEncoding encoding = flat.dictionary();
            if (encoding != null) {
                dictionaryIds.add(encoding.id());
            }
            List<Field> children = fields(flat.childrenLength(), flat::children, depth + 1);
            DataType type = type(flat, children);
            if (type.children().size() != children.size()) {
                throw new TypeException(type + " cannot have " + children.size() + " children");
            }
            if (encoding != null) {
                Int indices = encoding.indexType();
                type = new DictionaryType(
                        indices == null ? Types.int32() : integer(indices), type, encoding.isOrdered());
            }
            Metadata metadata = input.metadata(flat.customMetadataLength(), flat::customMetadata);
            return ExtensionKeys.apply(new Field(name, type, flat.nullable(), metadata));
        } catch (SagittaException e) {
            throw depth == 0 ? e.at("column \"" + name + "\"") : e;
        }
    }

    private DataType type(org.apache.arrow.flatbuf.Field flat, List<Field> children) {
        return switch (flat.typeType()) {
            case Type.Null -> new NullType();
            case Type.Bool -> new BooleanType();
            case Type.Int -> integer(details(flat, new Int()));
            case Type.FloatingPoint ->
                new FloatType(pick(details(flat, new FloatingPoint()).precision(), "float precision", 16, 32, 64));
            case Type.Decimal -> {
                Decimal decimal = details(flat, new Decimal());
                yield new DecimalType(decimal.precision(), decimal.scale(), decimal.bitWidth());
            }
            case Type.Date -> new DateType(pick(details(flat, new Date()).unit(), "date unit", 32, 64));
            case Type.Time -> time(details(flat, new Time()));
            case Type.Timestamp -> {
                Timestamp timestamp = details(flat, new Timestamp());
                yield new TimestampType(unit(timestamp.unit()), input.text(timestamp.timezoneAsByteBuffer()));
            }
            case Type.Duration ->
                new DurationType(unit(details(flat, new Duration()).unit()));
            case Type.Interval ->
                new IntervalType(
                        pick(details(flat, new Interval()).unit(), "interval unit", IntervalType.Unit.values()));
            case Type.Binary -> new BinaryType(BinaryKind.PLAIN);
            case Type.LargeBinary -> new BinaryType(BinaryKind.LARGE);
            case Type.BinaryView -> new BinaryType(BinaryKind.VIEW);
            case Type.Utf8 -> new StringType(BinaryKind.PLAIN);
            case Type.LargeUtf8 -> new StringType(BinaryKind.LARGE);
            case Type.Utf8View -> new StringType(BinaryKind.VIEW);
            case Type.FixedSizeBinary ->
                new FixedSizeBinaryType(details(flat, new FixedSizeBinary()).byteWidth());
            case Type.List -> new ListType(child(children, 0), ListType.Kind.LIST);
            case Type.LargeList -> new ListType(child(children, 0), ListType.Kind.LARGE_LIST);
            case Type.ListView -> new ListType(child(children, 0), ListType.Kind.LIST_VIEW);
            case Type.LargeListView -> new ListType(child(children, 0), ListType.Kind.LARGE_LIST_VIEW);
            case Type.FixedSizeList ->
                new FixedSizeListType(
                        child(children, 0), details(flat, new FixedSizeList()).listSize());
            case Type.Struct_ -> new StructType(children);
            case Type.Map ->
                new MapType(
                        child(children, 0),
                        details(flat, new org.apache.arrow.flatbuf.Map()).keysSorted());
            case Type.Union -> union(details(flat, new Union()), children);
            case Type.RunEndEncoded -> new RunEndType(child(children, 0), child(children, 1));
            default -> throw new InvalidDataException("the type number " + flat.typeType() + " is unknown");
        };
    }

    private UnionType union(Union flat, List<Field> children) {
        UnionType.Mode mode = pick(flat.mode(), "union mode", UnionType.Mode.values());
        int count = input.count(flat.typeIdsLength(), Integer.BYTES);
        return count == 0
                ? new UnionType(mode, children)
                : new UnionType(
                        mode,
                        children,
                        IntStream.range(0, count).mapToObj(flat::typeIds).toList());
    }

    private static IntType integer(Int flat) {
        return new IntType(flat.bitWidth(), flat.isSigned());
    }

    private static TimeType time(Time flat) {
        TimeType type = new TimeType(unit(flat.unit()));
        if (type.bits() != flat.bitWidth()) {
            throw new TypeException(type + " cannot have " + flat.bitWidth() + " bits");
        }
        return type;
    }

    private static TimeUnit unit(short wire) {
        return pick(wire, "time unit", TimeUnit.values());
    }

    private static Field child(List<Field> children, int index) {
        return FlatInput.required(index < children.size() ? children.get(index) : null, "a child field");
    }

    private static <T extends Table> T details(org.apache.arrow.flatbuf.Field flat, T table) {
        FlatInput.required(flat.type(table), "the type");
        return table;
    }

    @SafeVarargs
    private static <T> T pick(short wire, String noun, T... known) {
        if (wire < 0 || wire >= known.length) {
            throw new InvalidDataException("the " + noun + " number " + wire + " is unknown");
        }
        return known[wire];
    }
}
