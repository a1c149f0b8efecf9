package dev.sagitta.array;

import dev.sagitta.core.ArgumentException;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Bounds;
import dev.sagitta.core.internal.data.NullMask;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.core.internal.memory.Tenure;
import dev.sagitta.core.internal.values.JavaValues;
import java.lang.ref.Reference;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import org.jspecify.annotations.Nullable;

/// An array whose values are Java objects of one class. Iterating gives null for a null row.
///
/// @param <A> the array's own class
/// @param <T> the class of its values
public abstract sealed class TypedArray<A extends Array, T> extends Array implements Iterable<@Nullable T>
        permits NullArray,
                BooleanArray,
                NumericArray,
                TemporalArray,
                IntervalArray,
                BinaryArray,
                StringArray,
                ListArray,
                StructArray,
                MapArray,
                UnionArray,
                DictionaryArray,
                RunEndArray,
                ExtensionArray {

    TypedArray(ArrayData data, Tenure tenure) {
        super(data, tenure);
    }

    /// The value of a row whose validity bit is set.
    abstract @Nullable T read(ArrayData data, long row);

    @Override
    public final @Nullable T getObject(long row) {
        ArrayData data = checked(row);
        try {
            return isValid(row) ? read(data, row) : null;
        } finally {
            Reference.reachabilityFence(this);
        }
    }

    @Override
    public final List<@Nullable T> toList() {
        checkOpen();
        return JavaValues.list(length(), this::getObject);
    }

    @Override
    public final Iterator<@Nullable T> iterator() {
        checkOpen();
        return new Iterator<@Nullable T>() {
            private long row;

            @Override
            public boolean hasNext() {
                return row < length();
            }

            @Override
            public @Nullable T next() {
                if (!hasNext()) {
                    throw new NoSuchElementException();
                }
                return getObject(row++);
            }
        };
    }

    @Override
    @SuppressWarnings("unchecked")
    public A slice(long from, long count) {
        return (A) pinned(data -> own(data.slice(from, Bounds.sliceLength(from, count, length()))));
    }

    @Override
    public A slice(long from) {
        return slice(from, Long.MAX_VALUE);
    }

    @Override
    @SuppressWarnings("unchecked")
    public A withNulls(BooleanArray mask) {
        if (mask.length() != length()) {
            throw new ArgumentException("the mask has " + mask.length() + " rows, but the array has " + length());
        }
        try (Scope scope = Scope.open()) {
            return (A) own(NullMask.whereTrue(scope.pin(this), scope.pin(mask), scope));
        }
    }

    @Override
    public A retain() {
        return slice(0);
    }
}
