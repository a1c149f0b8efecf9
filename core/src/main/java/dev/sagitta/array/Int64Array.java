package dev.sagitta.array;

import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.memory.Tenure;
import dev.sagitta.type.Types;
import java.lang.foreign.ValueLayout;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/// An array of signed 64-bit integers.
public final class Int64Array extends IntegerArray<Int64Array, Long> {
    Int64Array(ArrayData data, Tenure tenure) {
        super(data, tenure);
    }

    public static Int64Array of(@Nullable Number... values) {
        return (Int64Array) from(Types.int64(), Arrays.asList(values));
    }

    public static Int64Array of(long[] values) {
        return builder().appendAll(values).build();
    }

    public static IntegerBuilder<Int64Array> builder() {
        return new IntegerBuilder<>(Types.int64());
    }

    /// The value of a row that is not null.
    public long get(long row) {
        return longAt(row);
    }

    /// The values, of which none may be null.
    public long[] toArray() {
        return copyOut(long[]::new, ValueLayout.JAVA_LONG);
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
