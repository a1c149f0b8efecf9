package dev.sagitta.array;

import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.memory.Tenure;
import dev.sagitta.type.Types;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/// An array of integers from 0 to 65,535.
public final class UInt16Array extends IntegerArray<UInt16Array, Integer> {
    UInt16Array(ArrayData data, Tenure tenure) {
        super(data, tenure);
    }

    public static UInt16Array of(@Nullable Number... values) {
        return (UInt16Array) from(Types.uint16(), Arrays.asList(values));
    }

    public static IntegerBuilder<UInt16Array> builder() {
        return new IntegerBuilder<>(Types.uint16());
    }

    /// The value of a row that is not null.
    public int get(long row) {
        return Short.toUnsignedInt(shortAt(row));
    }

    @Override
    public long getLong(long row) {
        return get(row);
    }

    @Override
    Integer read(ArrayData data, long row) {
        return get(row);
    }
}
