package dev.sagitta.array;

import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.memory.Tenure;
import dev.sagitta.type.Types;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/// An array of integers from 0 to 2^32 - 1.
public final class UInt32Array extends IntegerArray<UInt32Array, Long> {
    UInt32Array(ArrayData data, Tenure tenure) {
        super(data, tenure);
    }

    public static UInt32Array of(@Nullable Number... values) {
        return (UInt32Array) from(Types.uint32(), Arrays.asList(values));
    }

    public static IntegerBuilder<UInt32Array> builder() {
        return new IntegerBuilder<>(Types.uint32());
    }

    /// The value of a row that is not null.
    public long get(long row) {
        return Integer.toUnsignedLong(intAt(row));
    }

    @Override
    public long getLong(long row) {
        return get(row);
    }

    @Override
    Long read(ArrayData data, long row) {
        return get(row);
    }
}
