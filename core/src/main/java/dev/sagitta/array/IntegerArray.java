package dev.sagitta.array;

import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.memory.Tenure;
import dev.sagitta.type.IntType;

/// An array of signed or unsigned integers of any width.
public abstract sealed class IntegerArray<A extends Array, T extends Number> extends NumericArray<A, T>
        permits Int8Array, Int16Array, Int32Array, Int64Array, UInt8Array, UInt16Array, UInt32Array, UInt64Array {

    IntegerArray(ArrayData data, Tenure tenure) {
        super(data, tenure);
    }

    static Array wrap(IntType type, ArrayData data, Tenure tenure) {
        return switch (type.bits()) {
            case 8 -> type.signed() ? new Int8Array(data, tenure) : new UInt8Array(data, tenure);
            case 16 -> type.signed() ? new Int16Array(data, tenure) : new UInt16Array(data, tenure);
            case 32 -> type.signed() ? new Int32Array(data, tenure) : new UInt32Array(data, tenure);
            default -> type.signed() ? new Int64Array(data, tenure) : new UInt64Array(data, tenure);
        };
    }

    @Override
    public final IntType type() {
        return (IntType) super.type();
    }

    /// The value of a row that is not null. A uint64 of 2^63 or more is an error.
    public abstract long getLong(long row);

    @Override
    public double getDouble(long row) {
        return (double) getLong(row);
    }
}
