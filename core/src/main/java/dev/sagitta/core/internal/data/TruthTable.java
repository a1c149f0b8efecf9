package dev.sagitta.core.internal.data;

import dev.sagitta.core.ExecutionContext;
import dev.sagitta.core.internal.memory.Buffer;
import java.util.function.LongBinaryOperator;

/// Any function of two bits, applied to whole bitmaps. Each component is all ones or all zeros.
public record TruthTable(long neither, long onlyRight, long onlyLeft, long both) {
    public static final TruthTable AND = new TruthTable(0, 0, 0, -1);

    private static final long LEAST_FOR_VECTORS = 4096;

    /// `operation` only fills the table, so that one loop serves every operation.
    public static TruthTable of(LongBinaryOperator operation) {
        return new TruthTable(
                operation.applyAsLong(0, 0),
                operation.applyAsLong(0, -1),
                operation.applyAsLong(-1, 0),
                operation.applyAsLong(-1, -1));
    }

    /// Writes the answers for `length` bits to `out` in whole words, with the rest of the last one clear.
    public void apply(Bitmap left, Bitmap right, long length, Buffer out) {
        long done = 0;
        if (length >= LEAST_FOR_VECTORS && ExecutionContext.current().simd()) {
            Buffer lefts = left.wholeBytes(length);
            Buffer rights = right.wholeBytes(length);
            done = lefts == null || rights == null ? 0 : VectorTruthTable.apply(this, lefts, rights, out) * Byte.SIZE;
        }
        for (long index = done; index < length; index += Long.SIZE) {
            long a = left.word(index);
            long b = right.word(index);
            long answers = (a & ((b & both) | (~b & onlyLeft))) | (~a & ((b & onlyRight) | (~b & neither)));
            out.setLong(index >>> 6, answers & Bitmap.lowBits(length - index));
        }
    }
}
