package dev.sagitta.array;

import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.memory.Tenure;
import dev.sagitta.type.Types;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/// An array of half-precision floats.
public final class Float16Array extends FloatArray<Float16Array, Float> {
    Float16Array(ArrayData data, Tenure tenure) {
        super(data, tenure);
    }

    public static Float16Array of(@Nullable Number... values) {
        return (Float16Array) from(Types.float16(), Arrays.asList(values));
    }

    public static FloatBuilder<Float16Array> builder() {
        return new FloatBuilder<>(Types.float16());
    }

    /// The value of a row that is not null.
    public float get(long row) {
        return Float.float16ToFloat(shortAt(row));
    }

    @Override
    public double getDouble(long row) {
        return get(row);
    }

    @Override
    Float read(ArrayData data, long row) {
        return get(row);
    }
}
