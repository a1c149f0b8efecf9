package dev.sagitta.core.internal.values;

import dev.sagitta.core.TypeException;
import dev.sagitta.core.ValueException;
import dev.sagitta.core.internal.data.Bounds;
import dev.sagitta.type.DataType;
import dev.sagitta.type.StringType;
import dev.sagitta.type.Types;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.AbstractMap;
import java.util.AbstractSet;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/// Java's collections, text and bytes, on their way into and out of arrays.
public final class JavaValues {
    private static final int LONGEST_SHOWN = 60;

    private JavaValues() {}

    /// An unmodifiable list that may hold nulls.
    public static <T extends @Nullable Object> List<T> list(long size, LongFunction<T> element) {
        List<T> list = new ArrayList<>(Bounds.javaLength(size));
        for (long i = 0; i < size; i++) {
            list.add(element.apply(i));
        }
        return Collections.unmodifiableList(list);
    }

    /// An unmodifiable copy of the elements of an `Iterable` or a Java array.
    public static List<@Nullable Object> elements(Object values) {
        if (values.getClass().isArray()) {
            return JavaValues.<@Nullable Object>list(
                    java.lang.reflect.Array.getLength(values), i -> java.lang.reflect.Array.get(values, (int) i));
        }
        if (!(values instanceof Iterable<?> iterable)) {
            throw new TypeException("an Iterable or a Java array is needed, not a "
                    + values.getClass().getSimpleName());
        }
        List<@Nullable Object> copy = new ArrayList<>();
        iterable.forEach(copy::add);
        return Collections.unmodifiableList(copy);
    }

    /// An unmodifiable map in the given order. Arrow lets keys repeat; such a map lists every entry and finds the
    /// first.
    public static <K> Map<K, @Nullable Object> map(
            long size, LongFunction<K> key, LongFunction<@Nullable Object> value) {
        List<Map.Entry<K, @Nullable Object>> entries = list(
                size, i -> new AbstractMap.SimpleImmutableEntry<K, @Nullable Object>(key.apply(i), value.apply(i)));
        Map<K, @Nullable Object> map = LinkedHashMap.newLinkedHashMap(entries.size());
        entries.forEach(entry -> map.put(entry.getKey(), entry.getValue()));
        return map.size() == entries.size() ? Collections.unmodifiableMap(map) : new RepeatingMap<>(entries);
    }

    /// The stored bytes of a string or binary value.
    public static byte[] toBytes(Object value, DataType type) {
        if (type instanceof StringType) {
            // A plain test is several times faster than the switch.
            return value instanceof String text
                    ? toUtf8(text)
                    : switch (value) {
                        case CharSequence _, Character _ -> toUtf8(value.toString());
                        case Enum<?> constant -> toUtf8(constant.name());
                        default -> throw wrongClass(value, type);
                    };
        }
        return switch (value) {
            case byte[] bytes -> bytes;
            case ByteBuffer buffer -> MemorySegment.ofBuffer(buffer).toArray(ValueLayout.JAVA_BYTE);
            case MemorySegment segment -> segment.toArray(ValueLayout.JAVA_BYTE);
            default -> throw wrongClass(value, type);
        };
    }

    /// A copy that later changes to the value cannot reach, and that equals the snapshots of equal values.
    public static @Nullable Object snapshot(@Nullable Object value) {
        return switch (value) {
            case null -> null;
            case CharSequence text -> text.toString();
            // A path is an Iterable of paths without end, and these two numbers can change.
            case Path path -> path;
            case AtomicInteger _, AtomicLong _ -> ((Number) value).longValue();
            case byte[] _, ByteBuffer _, MemorySegment _ ->
                ByteBuffer.wrap(toBytes(value, Types.binary()).clone());
            case Map<?, ?> map -> snapshot(map.entrySet());
            case Map.Entry<?, ?> entry ->
                new AbstractMap.SimpleImmutableEntry<@Nullable Object, @Nullable Object>(
                        snapshot(entry.getKey()), snapshot(entry.getValue()));
            case Iterable<?> values -> {
                List<@Nullable Object> copy = new ArrayList<>();
                values.forEach(element -> copy.add(snapshot(element)));
                yield copy;
            }
            case Object array when array.getClass().isArray() -> snapshot(elements(array));
            default -> value;
        };
    }

    public static TypeException wrongClass(Object value, DataType type) {
        return new TypeException(type + " cannot hold the " + value.getClass().getSimpleName() + " " + shown(value));
    }

    public static ValueException doesNotFit(Object value, DataType type) {
        return new ValueException(shown(value) + " does not fit " + type);
    }

    private static String shown(Object value) {
        String text = value.toString();
        return text.length() <= LONGEST_SHOWN ? text : text.substring(0, LONGEST_SHOWN) + "...";
    }

    /// `getBytes` alone would turn half a surrogate pair into a question mark.
    private static byte[] toUtf8(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (Character.isSurrogate(text.charAt(i)) && Character.isBmpCodePoint(text.codePointAt(i++))) {
                throw new ValueException(
                        "the text has half a surrogate pair at " + (i - 1) + ", which UTF-8 cannot hold");
            }
        }
        return text.getBytes(StandardCharsets.UTF_8);
    }

    private static final class RepeatingMap<K> extends AbstractMap<K, @Nullable Object> {
        private final List<Map.Entry<K, @Nullable Object>> entries;

        RepeatingMap(List<Map.Entry<K, @Nullable Object>> entries) {
            this.entries = entries;
        }

        @Override
        public Set<Map.Entry<K, @Nullable Object>> entrySet() {
            return new AbstractSet<>() {
                @Override
                public Iterator<Map.Entry<K, @Nullable Object>> iterator() {
                    return entries.iterator();
                }

                @Override
                public int size() {
                    return entries.size();
                }
            };
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Map<?, ?> map && entries.equals(List.copyOf(map.entrySet()));
        }

        @Override
        public int hashCode() {
            return super.hashCode();
        }
    }
}
