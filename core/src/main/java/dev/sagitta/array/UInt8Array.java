package dev.sagitta.array;

import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.memory.Tenure;
import dev.sagitta.type.Types;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/// An array of integers from 0 to 255.
public final class UInt8Array extends IntegerArray<UInt8Array, Integer> {
    UInt8Array(ArrayData data, Tenure tenure) {
        super(data, tenure);
    }

    public static UInt8Array of(@Nullable Number... values) {
        return (UInt8Array) from(Types.uint8(), Arrays.asList(values));
    }

    public static IntegerBuilder<UInt8Array> builder() {
        return new IntegerBuilder<>(Types.uint8());
    }

    /// The value of a row that is not null.
    public int get(long row) {
        return Byte.toUnsignedInt(byteAt(row));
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
