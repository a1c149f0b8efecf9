package dev.sagitta.core.internal.loop;

import java.util.Iterator;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// Makes some pieces in order, on one thread at a time.
@FunctionalInterface
public interface Task<T> extends AutoCloseable {
    /// The next piece, which the caller will own, or null at the end.
    @Nullable
    T next();

    /// Called once, at the end or before it.
    @Override
    default void close() {}

    static <T> Task<T> none() {
        return () -> null;
    }

    /// One piece, made when it is asked for.
    static <T> Task<T> of(Supplier<T> piece) {
        Iterator<Supplier<T>> left = List.of(piece).iterator();
        return () -> left.hasNext() ? left.next().get() : null;
    }
}
