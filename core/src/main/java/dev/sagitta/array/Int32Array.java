package dev.sagitta.array;

import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.memory.Tenure;
import dev.sagitta.type.Types;
import java.lang.foreign.ValueLayout;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/// An array of signed 32-bit integers.
public final class Int32Array extends IntegerArray<Int32Array, Integer> {
    Int32Array(ArrayData data, Tenure tenure) {
        super(data, tenure);
    }

    public static Int32Array of(@Nullable Number... values) {
        return (Int32Array) from(Types.int32(), Arrays.asList(values));
    }

    public static Int32Array of(int[] values) {
        return builder().appendAll(values).build();
    }

    public static IntegerBuilder<Int32Array> builder() {
        return new IntegerBuilder<>(Types.int32());
    }

    /// The value of a row that is not null.
    public int get(long row) {
        return intAt(row);
    }

    /// The values, of which none may be null.
    public int[] toArray() {
        return copyOut(int[]::new, ValueLayout.JAVA_INT);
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
