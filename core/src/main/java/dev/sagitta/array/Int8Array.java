package dev.sagitta.array;

import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.memory.Tenure;
import dev.sagitta.type.Types;
import java.lang.foreign.ValueLayout;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/// An array of signed 8-bit integers.
public final class Int8Array extends IntegerArray<Int8Array, Byte> {
    Int8Array(ArrayData data, Tenure tenure) {
        super(data, tenure);
    }

    public static Int8Array of(@Nullable Number... values) {
        return (Int8Array) from(Types.int8(), Arrays.asList(values));
    }

    public static Int8Array of(byte[] values) {
        return builder().appendAll(values).build();
    }

    public static IntegerBuilder<Int8Array> builder() {
        return new IntegerBuilder<>(Types.int8());
    }

    /// The value of a row that is not null.
    public byte get(long row) {
        return byteAt(row);
    }

    /// The values, of which none may be null.
    public byte[] toArray() {
        return copyOut(byte[]::new, ValueLayout.JAVA_BYTE);
    }

    @Override
    public long getLong(long row) {
        return get(row);
    }

    @Override
    Byte read(ArrayData data, long row) {
        return get(row);
    }
}
