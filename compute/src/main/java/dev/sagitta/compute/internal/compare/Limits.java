package dev.sagitta.compute.internal.compare;

import dev.sagitta.compute.internal.elementwise.Work;
import dev.sagitta.compute.internal.run.Bits;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Bitmap;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Scope;
import java.util.function.LongFunction;

/// Finds the values outside a range, with the loops of the comparisons.
public final class Limits {
    private Limits() {}

    /// The rows, null or not, that pass a comparison with a number of their own type, which is given as its bits.
    public static Bitmap where(ArrayData values, Comparison comparison, long bound, Scope scope) {
        Buffer stored = scope.allocate(Long.BYTES);
        stored.setLong(0, bound);
        return comparison.rows(values, ArrayData.of(values.type(), 1, null, stored), values.length(), scope);
    }

    /// NaN is inside every range.
    public static Bitmap outside(ArrayData values, long least, long greatest, Scope scope) {
        return new Bits(values.length(), scope)
                .or(where(values, Comparison.LESS, least, scope), where(values, Comparison.GREATER, greatest, scope));
    }

    /// Fails for the first valid row among `faulty`, which has a bit for each row of an argument.
    public static void refuse(Work work, int index, Bitmap faulty, LongFunction<String> cause) {
        Bits bits = new Bits(work.length(), work.scope());
        Bitmap rows = bits.and(work.isConstant(index) ? bits.all(faulty.get(0)) : faulty, work.valid());
        long row = rows.next(true, 0, work.length());
        if (row < work.length()) {
            throw work.failure(row, cause.apply(row));
        }
    }
}
