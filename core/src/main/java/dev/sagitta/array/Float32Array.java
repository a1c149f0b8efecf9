package dev.sagitta.array;

import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.memory.Tenure;
import dev.sagitta.type.Types;
import java.lang.foreign.ValueLayout;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/// An array of single-precision floats.
public final class Float32Array extends FloatArray<Float32Array, Float> {
    Float32Array(ArrayData data, Tenure tenure) {
        super(data, tenure);
    }

    public static Float32Array of(@Nullable Number... values) {
        return (Float32Array) from(Types.float32(), Arrays.asList(values));
    }

    public static Float32Array of(float[] values) {
        return builder().appendAll(values).build();
    }

    public static FloatBuilder<Float32Array> builder() {
        return new FloatBuilder<>(Types.float32());
    }

    /// The value of a row that is not null.
    public float get(long row) {
        return Float.intBitsToFloat(intAt(row));
    }

    /// The values, of which none may be null.
    public float[] toArray() {
        return copyOut(float[]::new, ValueLayout.JAVA_FLOAT);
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
