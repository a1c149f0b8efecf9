package dev.sagitta.parquet.internal.schema;

import dev.sagitta.compute.internal.select.Decoding;
import dev.sagitta.core.SagittaException;
import dev.sagitta.core.internal.data.Chunks;
import dev.sagitta.core.internal.data.Handles;
import dev.sagitta.ipc.Ipc;
import dev.sagitta.ipc.IpcFormat;
import dev.sagitta.parquet.internal.format.Physical;
import dev.sagitta.table.BatchStream;
import dev.sagitta.table.Table;
import dev.sagitta.type.BinaryType;
import dev.sagitta.type.DataType;
import dev.sagitta.type.DateType;
import dev.sagitta.type.DecimalType;
import dev.sagitta.type.DictionaryType;
import dev.sagitta.type.DurationType;
import dev.sagitta.type.ExtensionType;
import dev.sagitta.type.Field;
import dev.sagitta.type.FixedSizeListType;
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
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/// The Arrow schema that a writer leaves in the footer. It restores each type that the stored one can stand for.
public final class Hints {
    public static final String KEY = "ARROW:schema";

    private Hints() {}

    /// Runs, and dictionaries of nested values, are left out, as other readers fail on them.
    public static String encode(Schema schema) {
        Schema readable = new Schema(
                schema.fields().stream().map(Hints::readable).toList(),
                schema.metadata().without(KEY));
        try (Table empty = Handles.table(readable, new Chunks(readable.toStruct(), List.of()))) {
            return Base64.getEncoder().encodeToString(Ipc.toBytes(empty, IpcFormat.STREAM));
        }
    }

    /// A schema without fields if the file has none that can be read. Tools copy it without keeping it true.
    public static Schema decode(Metadata file) {
        try (BatchStream stream = file.get(KEY)
                .map(text -> Ipc.read(Base64.getDecoder().decode(text)))
                .orElse(null)) {
            return stream == null ? Schema.of() : stream.schema();
        } catch (IllegalArgumentException | SagittaException _) {
            return Schema.of();
        }
    }

    /// Columns and fields find their hints by name, and those of one name in order.
    public static List<Node> apply(List<Node> nodes, List<Field> hints) {
        Map<String, Deque<Field>> byName =
                hints.stream().collect(Collectors.groupingBy(Field::name, Collectors.toCollection(ArrayDeque::new)));
        List<Node> restored = new ArrayList<>();
        for (Node node : nodes) {
            Deque<Field> left = byName.get(node.field().name());
            restored.add(left == null || left.isEmpty() ? node : apply(node, readable(left.remove())));
        }
        return List.copyOf(restored);
    }

    private static Node apply(Node node, Field hint) {
        Node restored = node.leaf() == null
                ? nested(node, hint.type().storage())
                : node.withField(node.field().withType(flat(node.leaf(), hint.type())));
        DataType type = restored.field().type();
        if (node.leaf() == null
                && hint.type() instanceof ExtensionType extension
                && extension.storage().matches(type.storage())) {
            type = new ExtensionType(extension.name(), type.storage(), extension.metadata());
        }
        return restored.withField(new Field(
                hint.name(),
                type,
                node.isNullable(),
                hint.metadata().isEmpty() ? node.field().metadata() : hint.metadata()));
    }

    private static Node nested(Node node, DataType hint) {
        DataType own = node.field().type();
        if (!node.isList()) {
            return hint instanceof StructType struct
                    ? node.withChildren(apply(node.children(), struct.fields()))
                    : node;
        }
        Node child = node.children().getFirst();
        if (own instanceof MapType && hint instanceof MapType map) {
            List<Node> pair = List.of(
                    apply(child.children().getFirst(), map.key()),
                    apply(child.children().getLast(), map.value()));
            return node.withField(node.field().withType(map))
                    .withChildren(List.of(child.withField(map.entries()).withChildren(pair)));
        }
        return own instanceof ListType && (hint instanceof ListType || hint instanceof FixedSizeListType)
                ? node.withField(node.field().withType(hint))
                        .withChildren(List.of(apply(child, hint.children().getFirst())))
                : node;
    }

    private static DataType flat(Leaf leaf, DataType hint) {
        DataType stored = leaf.stored();
        return switch (hint) {
            case DictionaryType encoded ->
                stored instanceof NullType
                        ? stored
                        : new DictionaryType(encoded.indices(), flat(leaf, encoded.values()), encoded.ordered());
            case ExtensionType extension ->
                flat(leaf, extension.storage()).storage().equals(extension.storage()) ? hint : stored;
            case TimestampType time
            when stored instanceof TimestampType own
                    && (own.zone() != null || leaf.physical() == Physical.INT96 || time.zone() == null) ->
                new TimestampType(
                        isSecondsOf(time.unit(), own.unit()) ? time.unit() : own.unit(),
                        time.zone() == null ? own.zone() : time.zone());
            case DataType _ when !standsFor(stored.storage(), hint) -> stored;
            default -> stored instanceof ExtensionType own ? new ExtensionType(own.name(), hint, own.metadata()) : hint;
        };
    }

    private static boolean standsFor(DataType stored, DataType hint) {
        return switch (hint) {
            case DurationType _ -> stored.equals(Types.int64());
            case DateType _ -> stored instanceof DateType;
            case TimeType time -> stored instanceof TimeType own && isSecondsOf(time.unit(), own.unit());
            case DecimalType decimal ->
                stored instanceof DecimalType own
                        && own.precision() == decimal.precision()
                        && own.scale() == decimal.scale();
            case StringType _, BinaryType _ -> stored.getClass() == hint.getClass();
            default -> false;
        };
    }

    private static boolean isSecondsOf(TimeUnit hint, TimeUnit stored) {
        return hint == TimeUnit.SECOND && stored == TimeUnit.MILLISECOND;
    }

    private static Field readable(Field field) {
        return field.withType(readable(field.type()));
    }

    private static DataType readable(DataType type) {
        return switch (type) {
            case RunEndType runs -> readable(runs.values().type());
            case DictionaryType encoded
            when !encoded.values().children().isEmpty() || Decoding.isEncoded(encoded.values()) ->
                readable(encoded.values());
            case ExtensionType extension ->
                readable(extension.storage()).matches(extension.storage()) ? type : readable(extension.storage());
            case StructType struct ->
                new StructType(struct.fields().stream().map(Hints::readable).toList());
            case ListType list -> new ListType(readable(list.element()), list.kind());
            case FixedSizeListType list -> new FixedSizeListType(readable(list.element()), list.size());
            case MapType map -> new MapType(readable(map.entries()), map.keysSorted());
            default -> type;
        };
    }
}
