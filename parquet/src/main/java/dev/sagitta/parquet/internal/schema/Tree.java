package dev.sagitta.parquet.internal.schema;

import dev.sagitta.core.InvalidDataException;
import dev.sagitta.core.SagittaException;
import dev.sagitta.core.TypeException;
import dev.sagitta.core.internal.check.Validator;
import dev.sagitta.parquet.internal.format.Annotation;
import dev.sagitta.parquet.internal.format.Element;
import dev.sagitta.type.DataType;
import dev.sagitta.type.ExtensionType;
import dev.sagitta.type.Field;
import dev.sagitta.type.ListType;
import dev.sagitta.type.MapType;
import dev.sagitta.type.Metadata;
import dev.sagitta.type.NullType;
import dev.sagitta.type.StructType;
import dev.sagitta.type.TimeUnit;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Finds the Arrow fields in a file's schema, with the lists and maps of older writers.
public final class Tree {
    static final String FIELD_ID = "PARQUET:field_id";
    static final String VARIANT = "arrow.parquet.variant";

    private final TimeUnit wideUnit;
    private final Metadata file;
    private int leaves;

    /// Where a walk down the schema stands. The parts are those of a [Node].
    private record Place(List<String> path, int repetition, int slot, int definition) {
        Place enter(Element element) {
            return new Place(
                    Stream.concat(path.stream(), Stream.of(element.name())).toList(),
                    repetition + (element.isRepeated() ? 1 : 0),
                    element.isRepeated() ? definition + 1 : slot,
                    definition + (element.repetition() == Element.Repetition.REQUIRED ? 0 : 1));
        }
    }

    private Tree(TimeUnit wideUnit, Metadata file) {
        this.wideUnit = wideUnit;
        this.file = file;
    }

    /// `wideUnit` is the unit for INT96.
    public static List<Node> columns(Element root, TimeUnit wideUnit, Metadata file) {
        List<Node> columns = new Tree(wideUnit, file).fields(root, new Place(List.of(), 0, 0, 0));
        columns.forEach(column -> requireShallow(column.field().type(), 0));
        return columns;
    }

    static void requireShallow(DataType type, int depth) {
        if (depth > Validator.MAX_DEPTH) {
            throw new TypeException("its types are nested more than " + Validator.MAX_DEPTH + " deep");
        }
        type.children().forEach(child -> requireShallow(child.type(), depth + 1));
    }

    private List<Node> fields(Element group, Place place) {
        return group.children().stream().map(child -> field(child, place)).toList();
    }

    /// A repeated field outside a list is a list itself, and neither that nor its elements can be null.
    private Node field(Element element, Place parent) {
        Place own = parent.enter(element);
        return element.isRepeated() ? list(element, parent, false, value(element, own)) : value(element, own);
    }

    /// One of an element's values, whether or not it is repeated.
    private Node value(Element element, Place place) {
        if (element.physical() != null) {
            return leaf(element, place);
        }
        if (element.children().isEmpty()) {
            throw new InvalidDataException("the group \"" + element.name() + "\" has no columns");
        }
        Annotation.Kind kind = element.annotation().kind();
        Element first = element.children().getFirst();
        if (element.children().size() == 1 && first.isRepeated()) {
            if (kind == Annotation.Kind.MAP && first.children().size() == 2) {
                return list(element, place, true, entries(first, place.enter(first)));
            }
            if (kind == Annotation.Kind.LIST || kind == Annotation.Kind.MAP) {
                return list(
                        element,
                        place,
                        false,
                        isElement(first, element)
                                ? value(first, place.enter(first))
                                : field(first.children().getFirst(), place.enter(first)));
            }
        }
        List<Node> children = fields(element, place);
        DataType struct = new StructType(children.stream().map(Node::field).toList());
        return node(
                element,
                kind == Annotation.Kind.VARIANT ? new ExtensionType(VARIANT, struct, "") : struct,
                place,
                children,
                null);
    }

    /// Whether the repeated field of a list is its element, as older writers had it, or only holds that.
    private static boolean isElement(Element repeated, Element list) {
        return repeated.children().size() != 1
                || repeated.children().getFirst().isRepeated()
                || repeated.name().equals("array")
                || repeated.name().equals(list.name() + "_tuple");
    }

    /// Some writers let a key be null in the schema, which Arrow does not.
    private Node entries(Element pair, Place place) {
        List<Node> children = fields(pair, place);
        Node key = children.getFirst();
        List<Node> strict = List.of(key.withField(key.field().withNullable(false)), children.getLast());
        return node(pair, new StructType(strict.stream().map(Node::field).toList()), place, strict, null);
    }

    private static Node list(Element element, Place place, boolean isMap, Node child) {
        DataType type = isMap ? new MapType(child.field(), false) : new ListType(child.field(), ListType.Kind.LIST);
        return new Node(
                fieldOf(element, type), place.repetition, place.slot, place.definition, true, List.of(child), null);
    }

    private Node leaf(Element element, Place place) {
        try {
            Leaf leaf = new Leaf(
                    leaves++,
                    place.path,
                    element,
                    LeafTypes.of(element, wideUnit, file),
                    place.repetition,
                    place.definition);
            return node(element, leaf.stored(), place, List.of(), leaf);
        } catch (SagittaException e) {
            throw e.at("column \"" + String.join(".", place.path) + "\"");
        }
    }

    private static Node node(Element element, DataType type, Place place, List<Node> children, @Nullable Leaf leaf) {
        return new Node(fieldOf(element, type), place.repetition, place.slot, place.definition, false, children, leaf);
    }

    private static Field fieldOf(Element element, DataType type) {
        return new Field(
                element.name(),
                type,
                element.repetition() == Element.Repetition.OPTIONAL || type instanceof NullType,
                element.id() == null
                        ? Metadata.EMPTY
                        : Metadata.of(FIELD_ID, element.id().toString()));
    }
}
