package dev.sagitta.type;

import java.util.List;
import java.util.Optional;

/// Compares types by what their values can be.
final class TypeMatching {
    private TypeMatching() {}

    @SuppressWarnings("ReferenceEquality")
    static boolean matches(DataType left, DataType right) {
        if (left == right) {
            return true;
        }
        return switch (left) {
            case ListType a -> right instanceof ListType b && a.kind() == b.kind() && unnamed(a, b);
            case FixedSizeListType a -> right instanceof FixedSizeListType b && a.size() == b.size() && unnamed(a, b);
            case StructType a -> right instanceof StructType b && named(a, b);
            case MapType a ->
                right instanceof MapType b
                        && a.keysSorted() == b.keysSorted()
                        && unnamed(a.entries().type(), b.entries().type());
            case UnionType a ->
                right instanceof UnionType b
                        && a.mode() == b.mode()
                        && a.typeIds().equals(b.typeIds())
                        && named(a, b);
            case DictionaryType a ->
                right instanceof DictionaryType b
                        && a.indices().equals(b.indices())
                        && a.ordered() == b.ordered()
                        && matches(a.values(), b.values());
            case RunEndType a ->
                right instanceof RunEndType b
                        && a.runEnds().type().equals(b.runEnds().type())
                        && matches(a.values().type(), b.values().type());
            case ExtensionType a ->
                right instanceof ExtensionType b
                        && a.name().equals(b.name())
                        && (a.metadata().equals(b.metadata()) || meanTheSame(a, b))
                        && matches(a.storage(), b.storage());
            default -> left.equals(right);
        };
    }

    /// Writers space and order the same parameters differently.
    private static boolean meanTheSame(ExtensionType left, ExtensionType right) {
        Optional<CanonicalExtension> meaning = left.findCanonical();
        return meaning.isPresent() && meaning.equals(right.findCanonical());
    }

    private static boolean named(DataType left, DataType right) {
        return children(left, right, true);
    }

    private static boolean unnamed(DataType left, DataType right) {
        return children(left, right, false);
    }

    private static boolean children(DataType left, DataType right, boolean byName) {
        List<Field> these = left.children();
        List<Field> those = right.children();
        boolean same = these.size() == those.size();
        for (int i = 0; same && i < these.size(); i++) {
            Field a = these.get(i);
            Field b = those.get(i);
            same = a.nullable() == b.nullable()
                    && (!byName || a.name().equals(b.name()))
                    && matches(a.type(), b.type());
        }
        return same;
    }
}
