package dev.sagitta.array;

import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.memory.Tenure;
import org.jspecify.annotations.Nullable;

/// An array of one of Arrow's canonical extension types, whose values are Java objects of one class.
///
/// @param <A> the array's own class
/// @param <T> the class of its values
@SuppressWarnings("unchecked")
public abstract sealed class CanonicalArray<A extends ExtensionArray, T> extends ExtensionArray
        permits UuidArray, JsonArray, Bool8Array, OpaqueArray, TensorArray, TimestampWithOffsetArray {
    CanonicalArray(ArrayData data, Tenure tenure) {
        super(data, tenure);
    }

    /// The row's value, or null.
    public final @Nullable T get(long row) {
        return (T) getObject(row);
    }

    @Override
    public final A slice(long from, long count) {
        return (A) super.slice(from, count);
    }

    @Override
    public final A slice(long from) {
        return (A) super.slice(from);
    }

    @Override
    public final A retain() {
        return (A) super.retain();
    }

    @Override
    public final A withNulls(BooleanArray mask) {
        return (A) super.withNulls(mask);
    }
}
