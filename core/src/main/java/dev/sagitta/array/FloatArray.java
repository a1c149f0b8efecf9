package dev.sagitta.array;

import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.memory.Tenure;
import dev.sagitta.type.FloatType;

/// An array of floating-point numbers of any width.
public abstract sealed class FloatArray<A extends Array, T extends Number> extends NumericArray<A, T>
        permits Float16Array, Float32Array, Float64Array {

    FloatArray(ArrayData data, Tenure tenure) {
        super(data, tenure);
    }

    static Array wrap(FloatType type, ArrayData data, Tenure tenure) {
        return switch (type.bits()) {
            case 16 -> new Float16Array(data, tenure);
            case 32 -> new Float32Array(data, tenure);
            default -> new Float64Array(data, tenure);
        };
    }

    @Override
    public final FloatType type() {
        return (FloatType) super.type();
    }
}
