package dev.sagitta.array;

import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Bounds;
import dev.sagitta.core.internal.memory.Tenure;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.function.IntFunction;

/// An array of integers, floats or decimals.
public abstract sealed class NumericArray<A extends Array, T extends Number> extends TypedArray<A, T>
        permits IntegerArray, FloatArray, DecimalArray {

    NumericArray(ArrayData data, Tenure tenure) {
        super(data, tenure);
    }

    /// The nearest double to the value of a row that is not null.
    public abstract double getDouble(long row);

    /// Copies the values, of which none may be null, into a new Java array of the same width.
    final <J> J copyOut(IntFunction<J> newArray, ValueLayout element) {
        return pinned(data -> {
            if (data.nullCount() > 0) {
                throw nullAt(data.valid().next(false, 0, data.length()));
            }
            int count = Bounds.javaLength(data.length());
            J values = newArray.apply(count);
            MemorySegment.copy(data.rows(0).view(), element.withByteAlignment(1), 0, values, 0, count);
            return values;
        });
    }
}
