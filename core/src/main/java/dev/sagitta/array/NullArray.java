package dev.sagitta.array;

import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.memory.Tenure;
import dev.sagitta.type.Types;
import org.jspecify.annotations.Nullable;

/// An array of the null type.
public final class NullArray extends TypedArray<NullArray, Object> {
    NullArray(ArrayData data, Tenure tenure) {
        super(data, tenure);
    }

    public static NullArray ofLength(long length) {
        return (NullArray) nulls(Types.nulls(), length);
    }

    @Override
    public boolean isNull(long row) {
        return isNullInside(row);
    }

    @Override
    @Nullable
    Object read(ArrayData data, long row) {
        return null;
    }
}
