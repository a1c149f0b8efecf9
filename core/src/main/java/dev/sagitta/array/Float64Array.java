package dev.sagitta.array;

import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.memory.Tenure;
import dev.sagitta.type.Types;
import java.lang.foreign.ValueLayout;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/// An array of double-precision floats.
public final class Float64Array extends FloatArray<Float64Array, Double> {
    Float64Array(ArrayData data, Tenure tenure) {
        super(data, tenure);
    }

    public static Float64Array of(@Nullable Number... values) {
        return (Float64Array) from(Types.float64(), Arrays.asList(values));
    }

    public static Float64Array of(double[] values) {
        return builder().appendAll(values).build();
    }

    public static FloatBuilder<Float64Array> builder() {
        return new FloatBuilder<>(Types.float64());
    }

    /// The value of a row that is not null.
    public double get(long row) {
        return Double.longBitsToDouble(longAt(row));
    }

    /// The values, of which none may be null.
    public double[] toArray() {
        return copyOut(double[]::new, ValueLayout.JAVA_DOUBLE);
    }

    @Override
    public double getDouble(long row) {
        return get(row);
    }

    @Override
    Double read(ArrayData data, long row) {
        return get(row);
    }
}
