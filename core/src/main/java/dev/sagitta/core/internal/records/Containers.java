package dev.sagitta.core.internal.records;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// The collection or map that is made for a declared class.
final class Containers {
    private static final List<Supplier<Collection<@Nullable Object>>> COLLECTIONS =
            List.of(ArrayList::new, LinkedHashSet::new, TreeSet::new);
    private static final List<Supplier<Map<@Nullable Object, @Nullable Object>>> MAPS =
            List.of(LinkedHashMap::new, TreeMap::new);

    private Containers() {}

    static @Nullable Supplier<Collection<@Nullable Object>> collection(Class<?> declared) {
        return firstThatIs(declared, COLLECTIONS);
    }

    static @Nullable Supplier<Map<@Nullable Object, @Nullable Object>> map(Class<?> declared) {
        return firstThatIs(declared, MAPS);
    }

    private static <T> @Nullable Supplier<T> firstThatIs(Class<?> declared, List<Supplier<T>> candidates) {
        for (Supplier<T> candidate : candidates) {
            if (declared.isInstance(candidate.get())) {
                return candidate;
            }
        }
        return null;
    }
}
