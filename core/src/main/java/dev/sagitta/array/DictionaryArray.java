package dev.sagitta.array;

import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.core.internal.memory.Tenure;
import dev.sagitta.type.DataType;
import dev.sagitta.type.DictionaryType;
import org.jspecify.annotations.Nullable;

/// An array of indices into a dictionary of values. Its objects are the values, not the indices.
public final class DictionaryArray extends TypedArray<DictionaryArray, Object> {
    private final Array dictionary;

    DictionaryArray(ArrayData data, Tenure tenure) {
        super(data, tenure);
        dictionary = lend(data.dictionary());
    }

    /// Existing indices and entries as one array, without a copy.
    public static DictionaryArray of(IntegerArray<?, ?> indices, Array dictionary) {
        return of(indices, dictionary, false);
    }

    /// As [#of(IntegerArray, Array)], with a say on order.
    ///
    /// @param ordered whether the order of the entries is the order of the values
    public static DictionaryArray of(IntegerArray<?, ?> indices, Array dictionary, boolean ordered) {
        DataType type = new DictionaryType(indices.type(), dictionary.type(), ordered);
        try (Scope scope = Scope.open()) {
            return (DictionaryArray) validated(scope.pin(indices).withDictionary(type, scope.pin(dictionary)));
        }
    }

    @Override
    public DictionaryType type() {
        return (DictionaryType) super.type();
    }

    public @Nullable Object get(long row) {
        return getObject(row);
    }

    /// The indices, lent.
    public IntegerArray<?, ?> indices() {
        checkOpen();
        return (IntegerArray<?, ?>) lend(content().withType(type().indices()));
    }

    /// The entries, lent.
    public Array dictionary() {
        checkOpen();
        return dictionary;
    }

    @Override
    public boolean isNull(long row) {
        return isNullInside(row);
    }

    @Override
    @Nullable
    Object read(ArrayData data, long row) {
        return dictionary.getObject(data.index(row));
    }
}
