package dev.sagitta.parquet.internal.schema;

import dev.sagitta.type.DataType;
import dev.sagitta.type.ExtensionType;
import dev.sagitta.type.Field;
import dev.sagitta.type.FixedSizeListType;
import dev.sagitta.type.ListType;
import dev.sagitta.type.MapType;
import dev.sagitta.type.StructType;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// A field, and the levels that tell its rows apart in the entries of any leaf below it.
///
/// An entry starts a row of this field if it is repeated at no more than `repetition` and defined to at least `slot`.
/// That row has a value if the entry is defined to at least `definition`.
///
/// @param isList whether it is a list or map, whose one child has the elements
/// @param leaf null unless it has no children
public record Node(
        Field field,
        int repetition,
        int slot,
        int definition,
        boolean isList,
        List<Node> children,
        @Nullable Leaf leaf) {

    public boolean isNullable() {
        return field.nullable();
    }

    /// This node and all below it, each before its children.
    public Stream<Node> all() {
        return Stream.concat(Stream.of(this), children.stream().flatMap(Node::all));
    }

    public Stream<Leaf> leaves() {
        return all().flatMap(node -> Stream.ofNullable(node.leaf));
    }

    public Node withField(Field other) {
        return new Node(other, repetition, slot, definition, isList, children, leaf);
    }

    /// With other children, and the same kind of type over their fields.
    public Node withChildren(List<Node> others) {
        List<Field> fields = others.stream().map(Node::field).toList();
        DataType storage = switch (field.type().storage()) {
            case MapType map
            when fields.getFirst().type().children().size() == 2 -> new MapType(fields.getFirst(), map.keysSorted());
            case MapType _ -> new ListType(fields.getFirst(), ListType.Kind.LIST);
            case ListType list -> new ListType(fields.getFirst(), list.kind());
            case FixedSizeListType list -> new FixedSizeListType(fields.getFirst(), list.size());
            default -> new StructType(fields);
        };
        DataType type = field.type() instanceof ExtensionType extension && others.size() == children.size()
                ? new ExtensionType(extension.name(), storage, extension.metadata())
                : storage;
        return new Node(field.withType(type), repetition, slot, definition, isList, others, leaf);
    }
}
