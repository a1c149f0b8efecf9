package dev.sagitta.array;

import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.memory.Tenure;
import dev.sagitta.type.Types;
import java.lang.foreign.ValueLayout;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/// An array of signed 16-bit integers.
public final class Int16Array extends IntegerArray<Int16Array, Short> {
    Int16Array(ArrayData data, Tenure tenure) {
        super(data, tenure);
    }

    public static Int16Array of(@Nullable Number... values) {
        return (Int16Array) from(Types.int16(), Arrays.asList(values));
    }

    public static Int16Array of(short[] values) {
        return builder().appendAll(values).build();
    }

    public static IntegerBuilder<Int16Array> builder() {
        return new IntegerBuilder<>(Types.int16());
    }

    /// The value of a row that is not null.
    public short get(long row) {
        return shortAt(row);
    }

    /// The values, of which none may be null.
    public short[] toArray() {
        return copyOut(short[]::new, ValueLayout.JAVA_SHORT);
    }

    @Override
    public long getLong(long row) {
        return get(row);
    }

    @Override
    Short read(ArrayData data, long row) {
        return get(row);
    }
}
