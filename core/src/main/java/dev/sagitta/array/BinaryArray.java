package dev.sagitta.array;

import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.memory.Tenure;
import dev.sagitta.type.Types;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/// An array of byte strings: plain, large, view or of fixed size.
public final class BinaryArray extends TypedArray<BinaryArray, byte[]> {
    BinaryArray(ArrayData data, Tenure tenure) {
        super(data, tenure);
    }

    public static BinaryArray of(byte @Nullable []... values) {
        return (BinaryArray) from(Types.binary(), Arrays.asList(values));
    }

    /// A copy of the row's bytes, or null.
    public byte @Nullable [] get(long row) {
        return getObject(row);
    }

    @Override
    byte[] read(ArrayData data, long row) {
        return data.bytes(row).toBytes();
    }
}
