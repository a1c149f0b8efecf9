package dev.sagitta.parquet.internal.schema;

import dev.sagitta.core.SagittaException;
import dev.sagitta.type.DataType;
import dev.sagitta.type.DictionaryType;
import dev.sagitta.type.ExtensionType;
import dev.sagitta.type.NullType;
import dev.sagitta.type.Schema;
import dev.sagitta.type.Types;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/// Chooses columns, and fields inside them.
public final class Projection {
    private Projection() {}

    /// A name is that of a column, or a path such as `address.city`, which passes through lists and maps unnamed.
    /// Paths into one column give one column, where the first of them stands.
    public static List<Node> of(List<Node> columns, List<String> names) {
        Schema schema = schema(columns);
        Map<String, List<Node>> whole = columns.stream()
                .collect(Collectors.groupingBy(node -> node.field().name()));
        Map<Integer, Integer> places = new HashMap<>();
        Set<Integer> leaves = new HashSet<>();
        List<Node> chosen = new ArrayList<>();
        for (String name : names) {
            List<Node> named = whole.getOrDefault(name, List.of());
            if (named.size() == 1) {
                chosen.add(named.getFirst());
                continue;
            }
            int column = holder(schema, name);
            find(columns.get(column), name.substring(schema.field(column).name().length()), leaves);
            int place = places.computeIfAbsent(column, _ -> chosen.size());
            if (place == chosen.size()) {
                chosen.add(columns.get(column));
            }
        }
        places.values().forEach(place -> chosen.set(place, keeping(chosen.get(place), leaves)));
        return chosen;
    }

    /// The same columns, with the leaves at or below some paths as dictionaries.
    public static List<Node> withDictionaries(List<Node> columns, List<String> names) {
        Set<Integer> leaves = of(columns, names).stream()
                .flatMap(Node::leaves)
                .map(Leaf::index)
                .collect(Collectors.toSet());
        return leaves.isEmpty()
                ? columns
                : columns.stream().map(column -> encoding(column, leaves)).toList();
    }

    public static Schema schema(List<Node> nodes) {
        return Schema.of(nodes.stream().map(Node::field).toList());
    }

    /// The field that a path starts with. If there is none, the schema says which names are near.
    private static int holder(Schema schema, String path) {
        return schema.indexOf(schema.names().stream()
                .filter(name -> (path + ".").startsWith(name + "."))
                .max(Comparator.comparingInt(String::length))
                .orElse(path));
    }

    /// `rest` is empty or starts with a dot.
    private static void find(Node node, String rest, Set<Integer> leaves) {
        if (rest.isEmpty()) {
            node.leaves().forEach(leaf -> leaves.add(leaf.index()));
        } else if (node.isList()) {
            find(node.children().getFirst(), rest, leaves);
        } else {
            try {
                Node child = node.children().get(holder(schema(node.children()), rest.substring(1)));
                find(child, rest.substring(1 + child.field().name().length()), leaves);
            } catch (SagittaException e) {
                throw e.at("\"" + node.field().name() + "\"");
            }
        }
    }

    private static Node encoding(Node node, Set<Integer> leaves) {
        DataType type = node.field().type();
        if (node.leaf() == null) {
            // An extension says how its parts are stored.
            return type instanceof ExtensionType
                    ? node
                    : node.withChildren(node.children().stream()
                            .map(child -> encoding(child, leaves))
                            .toList());
        }
        boolean stays = !leaves.contains(node.leaf().index())
                || type.storage() instanceof DictionaryType
                || type instanceof NullType;
        return stays ? node : node.withField(node.field().withType(Types.dictionary(Types.int32(), type)));
    }

    private static Node keeping(Node node, Set<Integer> leaves) {
        return node.leaf() != null
                ? node
                : node.withChildren(node.children().stream()
                        .filter(child -> child.leaves().anyMatch(leaf -> leaves.contains(leaf.index())))
                        .map(child -> keeping(child, leaves))
                        .toList());
    }
}
