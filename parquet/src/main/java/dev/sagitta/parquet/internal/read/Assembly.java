package dev.sagitta.parquet.internal.read;

import dev.sagitta.core.InvalidDataException;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.parquet.internal.schema.Conversions;
import dev.sagitta.parquet.internal.schema.Node;
import dev.sagitta.type.DataType;
import dev.sagitta.type.FixedSizeListType;
import dev.sagitta.type.ListType;
import dev.sagitta.type.MapType;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;

/// Puts what the leaves have read together as the fields above them.
final class Assembly {
    private final Iterator<Structure> structures;
    private final Iterator<LeafReader.Result> leaves;
    private final Scope scope;

    /// A leaf, and the fields that have it as their first, from the outermost. Their structure comes from its levels.
    record Branch(List<Node> above, Node leaf) {}

    /// There is one result for each of the [#branches].
    Assembly(List<LeafReader.Result> results, Scope scope) {
        this.structures = results.stream()
                .flatMap(result -> result.above().stream())
                .toList()
                .iterator();
        this.leaves = results.iterator();
        this.scope = scope;
    }

    static List<Branch> branches(List<Node> columns) {
        List<Branch> branches = new ArrayList<>();
        List<Node> above = new ArrayList<>();
        for (Node node : columns.stream().flatMap(Node::all).toList()) {
            if (node.leaf() == null) {
                above.add(node);
            } else {
                branches.add(new Branch(List.copyOf(above), node));
                above.clear();
            }
        }
        return branches;
    }

    /// Call it for each column in turn.
    ArrayData next(Node node) {
        if (node.leaf() != null) {
            return leaves.next().values();
        }
        Structure structure = structures.next();
        List<ArrayData> children =
                node.children().stream().map(child -> child(node, child)).toList();
        DataType type = node.field().type();
        if (!node.isList()) {
            if (children.stream().anyMatch(child -> child.length() != structure.length())) {
                throw new InvalidDataException("the fields of \"" + node.field().name() + "\" differ in their rows");
            }
            return ArrayData.of(type, structure.length(), structure.validity(scope), List.of(), children);
        }
        if (type.storage() instanceof MapType && children.getFirst().child(0).nullCount() > 0) {
            throw new InvalidDataException("a key of the map \"" + node.field().name() + "\" is null");
        }
        DataType plain = type.storage() instanceof MapType map
                ? map
                : new ListType(node.children().getFirst().field(), ListType.Kind.LIST);
        return Conversions.restore(
                ArrayData.of(
                        plain,
                        structure.length(),
                        structure.validity(scope),
                        List.of(structure.offsets(scope)),
                        children),
                type,
                scope);
    }

    /// A required field is missing only where its parent is, which needs no nulls of its own to say.
    private ArrayData child(Node parent, Node child) {
        ArrayData rows = next(child);
        boolean hasEntries = !rows.hasDictionary() || rows.dictionary().length() > 0;
        return child.definition() == parent.definition()
                        && rows.validity() != null
                        && hasEntries
                        && !(child.field().type().storage() instanceof FixedSizeListType)
                ? rows.withoutValidity()
                : rows;
    }
}
