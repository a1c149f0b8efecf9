package dev.sagitta.type;

import dev.sagitta.core.ArgumentException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/// Key and value pairs on a schema, field, batch or file. Order and repeated keys are kept.
///
/// Some writers store bytes that are not UTF-8 here. Each such byte is read as the lone surrogate `0xDC00 + byte` and
/// written back as that byte, so nothing is lost.
public record Metadata(List<Map.Entry<String, String>> entries) {
    public static final Metadata EMPTY = new Metadata(List.of());

    public Metadata {
        entries = entries.isEmpty()
                ? List.of()
                : entries.stream().map(Map.Entry::copyOf).toList();
    }

    /// Takes a key, its value, the next key, and so on.
    public static Metadata of(String... keysAndValues) {
        if (keysAndValues.length % 2 != 0) {
            throw new ArgumentException("the key \"" + keysAndValues[keysAndValues.length - 1] + "\" has no value");
        }
        return new Metadata(IntStream.range(0, keysAndValues.length / 2)
                .mapToObj(i -> Map.entry(keysAndValues[2 * i], keysAndValues[2 * i + 1]))
                .toList());
    }

    public static Metadata of(Map<String, String> pairs) {
        return new Metadata(List.copyOf(pairs.entrySet()));
    }

    public boolean isEmpty() {
        return entries.isEmpty();
    }

    /// The value of the first pair with this key.
    public Optional<String> get(String key) {
        for (Map.Entry<String, String> entry : entries) {
            if (entry.getKey().equals(key)) {
                return Optional.of(entry.getValue());
            }
        }
        return Optional.empty();
    }

    /// These pairs with `value` as the only one for `key`, at the end.
    public Metadata with(String key, String value) {
        return new Metadata(Stream.concat(without(key).entries.stream(), Stream.of(Map.entry(key, value)))
                .toList());
    }

    public Metadata without(String key) {
        return new Metadata(
                entries.stream().filter(entry -> !entry.getKey().equals(key)).toList());
    }

    @Override
    public String toString() {
        return entries.stream().map(Object::toString).collect(Collectors.joining(", ", "{", "}"));
    }
}
