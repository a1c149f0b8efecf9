package dev.sagitta.core.internal.records;

import static java.util.Objects.requireNonNull;

import dev.sagitta.core.TypeException;
import dev.sagitta.core.ValueException;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Bounds;
import dev.sagitta.core.internal.data.Runs;
import dev.sagitta.core.internal.data.Unions;
import dev.sagitta.core.internal.text.Grid;
import dev.sagitta.core.internal.text.ValueFormats;
import dev.sagitta.type.DictionaryType;
import dev.sagitta.type.ExtensionType;
import dev.sagitta.type.FixedSizeListType;
import dev.sagitta.type.ListType;
import dev.sagitta.type.MapType;
import dev.sagitta.type.NullType;
import dev.sagitta.type.RunEndType;
import dev.sagitta.type.StructType;
import dev.sagitta.type.UnionType;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.LongUnaryOperator;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// Plans how an array becomes a Java type: through encodings, around nulls, and into collections.
final class Readers {
    private Readers() {}

    static Reader of(JavaType java, ArrayData data) {
        if (java instanceof JavaType.Maybe maybe) {
            Reader held = of(maybe.value(), data);
            return row -> maybe.wrap(held.get(row));
        }
        Reader present = present(java, data);
        if (data.nullCount() == 0) {
            return present;
        }
        return row -> data.isValid(row) ? present.get(row) : nullAs(java);
    }

    private static @Nullable Object nullAs(JavaType java) {
        if (java instanceof JavaType.Leaf leaf && leaf.type().isPrimitive()) {
            throw new ValueException(
                    "null does not fit " + leaf.type() + "; use " + leaf.boxed().getSimpleName() + " or Optional");
        }
        return null;
    }

    private static Reader present(JavaType java, ArrayData data) {
        Reader leaves = java instanceof JavaType.Leaf leaf ? LeafReaders.of(leaf, data) : null;
        if (leaves != null) {
            return leaves;
        }
        return switch (data.type()) {
            case NullType _ -> _ -> nullAs(java);
            case ExtensionType type -> present(java, data.withType(type.storage()));
            case DictionaryType _ -> encoded(java, data.dictionary(), data::index, data.length());
            case RunEndType _ -> encoded(java, data.child(1), row -> Runs.find(data, row), data.length());
            case UnionType _ -> union(java, data);
            case ListType _, FixedSizeListType _, MapType _
            when java instanceof JavaType.Sequence sequence ->
                sequence.type().isArray() ? arrays(sequence, data) : collections(sequence, data);
            case MapType _ when java instanceof JavaType.Mapping map -> maps(map, data);
            case StructType type when java instanceof JavaType.Struct record -> RecordReader.nested(record, data, type);
            default ->
                throw new TypeException(
                        data.type() + " cannot be read as " + java.type().getSimpleName());
        };
    }

    /// Rows that share an entry share its Java object, where that is immutable.
    private static Reader encoded(JavaType java, ArrayData entries, LongUnaryOperator entryOf, long rows) {
        Reader values = of(java, entries);
        if (!(java instanceof JavaType.Leaf) || java.type() == byte[].class || entries.length() > rows) {
            return row -> values.get(entryOf.applyAsLong(row));
        }
        @Nullable Object[] made = new Object[Bounds.javaLength(entries.length())];
        return row -> {
            int entry = (int) entryOf.applyAsLong(row);
            if (made[entry] == null) {
                made[entry] = values.get(entry);
            }
            return made[entry];
        };
    }

    private static Reader union(JavaType java, ArrayData data) {
        Unions union = new Unions(data);
        List<Reader> children =
                data.children().stream().map(child -> of(java, child)).toList();
        return row -> children.get(union.child(row)).get(union.position(row));
    }

    private static Reader arrays(JavaType.Sequence sequence, ArrayData lists) {
        Reader elements = of(sequence.element(), lists.child(0));
        Class<?> elementClass = sequence.type().getComponentType();
        return row -> {
            long start = lists.start(row);
            int size = Bounds.javaLength(lists.size(row));
            Object array = java.lang.reflect.Array.newInstance(elementClass, size);
            switch (array) {
                case int[] ints -> Arrays.setAll(ints, i -> (int) elements.getLong(start + i));
                case long[] longs -> Arrays.setAll(longs, i -> elements.getLong(start + i));
                case double[] doubles -> Arrays.setAll(doubles, i -> elements.getDouble(start + i));
                case float[] floats -> {
                    for (int i = 0; i < size; i++) {
                        floats[i] = (float) elements.getDouble(start + i);
                    }
                }
                default -> {
                    for (int i = 0; i < size; i++) {
                        java.lang.reflect.Array.set(array, i, elements.get(start + i));
                    }
                }
            }
            return array;
        };
    }

    private static Reader collections(JavaType.Sequence sequence, ArrayData lists) {
        Reader elements = of(sequence.element(), lists.child(0));
        Supplier<Collection<@Nullable Object>> empty = requireNonNull(Containers.collection(sequence.type()));
        return row -> {
            Collection<@Nullable Object> collection = empty.get();
            for (long i = lists.start(row), end = i + Bounds.javaLength(lists.size(row)); i < end; i++) {
                if (!collection.add(elements.get(i))) {
                    throw new ValueException(shown(lists.child(0), i) + " comes twice, which a Set cannot hold");
                }
            }
            return collection;
        };
    }

    private static Reader maps(JavaType.Mapping mapping, ArrayData maps) {
        ArrayData storedKeys = maps.child(0).field(0);
        Reader keys = of(mapping.key(), storedKeys);
        Reader values = of(mapping.value(), maps.child(0).field(1));
        Supplier<Map<@Nullable Object, @Nullable Object>> empty = requireNonNull(Containers.map(mapping.type()));
        return row -> {
            Map<@Nullable Object, @Nullable Object> map = empty.get();
            for (long start = maps.start(row), size = maps.size(row), i = 0; i < size; i++) {
                map.put(keys.get(start + i), values.get(start + i));
                if (map.size() == i) {
                    throw new ValueException(
                            "the key " + shown(storedKeys, start + i) + " comes twice, which a Map cannot hold");
                }
            }
            return map;
        };
    }

    static String shown(ArrayData data, long row) {
        return ValueFormats.literals(data).text(row, Grid.greatestWidth(data.type()));
    }
}
