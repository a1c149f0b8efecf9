package dev.sagitta.core.internal.check;

import dev.sagitta.core.ExecutionContext;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.loop.Lane;
import dev.sagitta.core.internal.loop.Shape;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.type.IntType;
import java.lang.invoke.MethodHandles;

/// Questions about a run of integers of one width, answered at memory speed.
public interface IntegerScan {
    Shape<Lane, IntegerScan> SCALAR = new Shape<>(MethodHandles.lookup(), "ScalarIntegerScan", IntegerScan.class);
    Shape<Lane, IntegerScan> VECTOR = new Shape<>(MethodHandles.lookup(), "VectorIntegerScan", IntegerScan.class);

    int SHORTEST_FOR_VECTORS = 256;

    static IntegerScan of(int width) {
        return (ExecutionContext.current().simd() ? VECTOR : SCALAR).of(Lane.unsigned(width));
    }

    /// For a run of this length. A short one does not repay the time that the Vector API takes to start.
    static IntegerScan of(int width, long length) {
        return length < SHORTEST_FOR_VECTORS ? SCALAR.of(Lane.unsigned(width)) : of(width);
    }

    /// The first valid row from `from` up to `to` whose integer is negative or at least `bound`, or else -1.
    static long firstOutOfRange(ArrayData indices, IntType type, long from, long to, long bound) {
        Buffer values = indices.rows(0);
        long greatest = Math.min(bound - 1, type.maxValue());
        if (bound > 0 && of(indices.layout().width(), to - from).allAtMost(values, from, to, greatest)) {
            return -1;
        }
        for (long row = from; row < to; row++) {
            long index = values.getUnsigned(row, indices.layout().width());
            if ((index < 0 || index > greatest) && indices.isValid(row)) {
                return row;
            }
        }
        return -1;
    }

    /// Whether no signed value is less than the one before it.
    boolean neverDecreases(Buffer values, long from, long to);

    /// Whether no value, read as unsigned, is above `limit`, which fits the width.
    boolean allAtMost(Buffer values, long from, long to, long limit);

    /// Whether each offset is the end of `text` or the start of a character in it.
    boolean startCharacters(Buffer offsets, long from, long to, Buffer text);
}
