package dev.sagitta.ipc.internal.format;

import com.google.flatbuffers.FlatBufferBuilder;
import dev.sagitta.core.internal.text.ExtensionKeys;
import dev.sagitta.core.internal.text.LosslessText;
import dev.sagitta.type.BinaryKind;
import dev.sagitta.type.BinaryType;
import dev.sagitta.type.BooleanType;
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
import dev.sagitta.type.Metadata;
import dev.sagitta.type.NullType;
import dev.sagitta.type.RunEndType;
import dev.sagitta.type.StringType;
import dev.sagitta.type.StructType;
import dev.sagitta.type.TimeType;
import dev.sagitta.type.TimeUnit;
import dev.sagitta.type.TimestampType;
import dev.sagitta.type.UnionType;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.apache.arrow.flatbuf.Date;
import org.apache.arrow.flatbuf.DateUnit;
import org.apache.arrow.flatbuf.Decimal;
import org.apache.arrow.flatbuf.DictionaryEncoding;
import org.apache.arrow.flatbuf.DictionaryKind;
import org.apache.arrow.flatbuf.Duration;
import org.apache.arrow.flatbuf.Endianness;
import org.apache.arrow.flatbuf.FixedSizeBinary;
import org.apache.arrow.flatbuf.FixedSizeList;
import org.apache.arrow.flatbuf.FloatingPoint;
import org.apache.arrow.flatbuf.Int;
import org.apache.arrow.flatbuf.Interval;
import org.apache.arrow.flatbuf.KeyValue;
import org.apache.arrow.flatbuf.Time;
import org.apache.arrow.flatbuf.Timestamp;
import org.apache.arrow.flatbuf.Type;
import org.apache.arrow.flatbuf.Union;

/// Adds schemas and metadata to a FlatBuffer. Each method returns the offset of what it added.
final class SchemaEncoder {
    private SchemaEncoder() {}

    private record Tagged(byte tag, int details) {}

    static int schema(FlatBufferBuilder out, WireSchema wire) {
        short order = wire.order().equals(ByteOrder.BIG_ENDIAN) ? Endianness.Big : Endianness.Little;
        int fields = fields(out, wire.columns());
        int metadata = metadata(out, wire.schema().metadata());
        return org.apache.arrow.flatbuf.Schema.createSchema(out, order, fields, metadata, 0);
    }

    static int metadata(FlatBufferBuilder out, Metadata metadata) {
        if (metadata.isEmpty()) {
            return 0;
        }
        return out.createVectorOfTables(metadata.entries().stream()
                .mapToInt(pair -> KeyValue.createKeyValue(out, text(out, pair.getKey()), text(out, pair.getValue())))
                .toArray());
    }

    private static int fields(FlatBufferBuilder out, List<WireField> fields) {
        int[] offsets = new int[fields.size()];
        Arrays.setAll(offsets, index -> field(out, fields.get(index)));
        return out.createVectorOfTables(offsets);
    }

    private static int field(FlatBufferBuilder out, WireField wire) {
        Field field = wire.field();
        WireField stored = Objects.requireNonNullElse(wire.values(), wire);
        int encoding = field.type().storage() instanceof DictionaryType encoded
                ? DictionaryEncoding.createDictionaryEncoding(
                        out,
                        wire.id(),
                        type(out, encoded.indices()).details,
                        encoded.ordered(),
                        DictionaryKind.DenseArray)
                : 0;
        Tagged type = type(out, stored.type().storage());
        return org.apache.arrow.flatbuf.Field.createField(
                out,
                text(out, field.name()),
                field.nullable(),
                type.tag,
                type.details,
                encoding,
                fields(out, stored.children()),
                metadata(out, ExtensionKeys.metadataOf(field)));
    }

    // Our enums list their constants in the format's order.
    @SuppressWarnings("EnumOrdinal")
    private static Tagged type(FlatBufferBuilder out, DataType type) {
        return switch (type) {
            case NullType _ -> plain(out, Type.Null);
            case BooleanType _ -> plain(out, Type.Bool);
            case IntType(int bits, boolean signed) -> new Tagged(Type.Int, Int.createInt(out, bits, signed));
            case FloatType(int bits) ->
                new Tagged(Type.FloatingPoint, FloatingPoint.createFloatingPoint(out, (short) (bits / 32)));
            case DecimalType(int precision, int scale, int bits) ->
                new Tagged(Type.Decimal, Decimal.createDecimal(out, precision, scale, bits));
            case DateType(int bits) ->
                new Tagged(Type.Date, Date.createDate(out, bits == 32 ? DateUnit.DAY : DateUnit.MILLISECOND));
            case TimeType time ->
                new Tagged(Type.Time, Time.createTime(out, (short) time.unit().ordinal(), time.bits()));
            case TimestampType timestamp -> {
                int zone = timestamp.zone() == null ? 0 : text(out, timestamp.zone());
                yield new Tagged(
                        Type.Timestamp,
                        Timestamp.createTimestamp(out, (short) timestamp.unit().ordinal(), zone));
            }
            case DurationType(TimeUnit unit) ->
                new Tagged(Type.Duration, Duration.createDuration(out, (short) unit.ordinal()));
            case IntervalType(IntervalType.Unit unit) ->
                new Tagged(Type.Interval, Interval.createInterval(out, (short) unit.ordinal()));
            case BinaryType(BinaryKind kind) -> plain(out, tag(kind, Type.Binary, Type.LargeBinary, Type.BinaryView));
            case StringType(BinaryKind kind) -> plain(out, tag(kind, Type.Utf8, Type.LargeUtf8, Type.Utf8View));
            case FixedSizeBinaryType(int size) ->
                new Tagged(Type.FixedSizeBinary, FixedSizeBinary.createFixedSizeBinary(out, size));
            case ListType list -> plain(out, tag(list.kind()));
            case FixedSizeListType list ->
                new Tagged(Type.FixedSizeList, FixedSizeList.createFixedSizeList(out, list.size()));
            case StructType _ -> plain(out, Type.Struct_);
            case MapType map -> new Tagged(Type.Map, org.apache.arrow.flatbuf.Map.createMap(out, map.keysSorted()));
            case UnionType union -> {
                int ids = Union.createTypeIdsVector(
                        out, union.typeIds().stream().mapToInt(id -> id).toArray());
                yield new Tagged(
                        Type.Union, Union.createUnion(out, (short) union.mode().ordinal(), ids));
            }
            case RunEndType _ -> plain(out, Type.RunEndEncoded);
            case DictionaryType _, ExtensionType _ -> throw new AssertionError("a field unwraps " + type);
        };
    }

    private static byte tag(BinaryKind kind, byte plain, byte large, byte view) {
        return switch (kind) {
            case PLAIN -> plain;
            case LARGE -> large;
            case VIEW -> view;
        };
    }

    private static byte tag(ListType.Kind kind) {
        return switch (kind) {
            case LIST -> Type.List;
            case LARGE_LIST -> Type.LargeList;
            case LIST_VIEW -> Type.ListView;
            case LARGE_LIST_VIEW -> Type.LargeListView;
        };
    }

    /// A type without parameters has an empty table.
    private static Tagged plain(FlatBufferBuilder out, byte tag) {
        out.startTable(0);
        return new Tagged(tag, out.endTable());
    }

    private static int text(FlatBufferBuilder out, String text) {
        return out.createString(LosslessText.encode(text));
    }
}
