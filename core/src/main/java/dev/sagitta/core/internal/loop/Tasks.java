package dev.sagitta.core.internal.loop;

import java.util.Iterator;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// Hands out tasks in order, which may then run side by side.
@FunctionalInterface
public interface Tasks<T> {
    /// The next task, or null at the end.
    @Nullable
    Task<T> next();

    /// Whether [#next] will return at once. If not, only the thread that uses the pieces calls it.
    default boolean isReady() {
        return true;
    }

    static <T> Tasks<T> numbered(int count, IntFunction<Task<T>> task) {
        Iterator<Integer> numbers = IntStream.range(0, count).iterator();
        return () -> numbers.hasNext() ? task.apply(numbers.next()) : null;
    }
}
