package dev.sagitta.compute.internal.aggregate;

import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Layout;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.type.DataType;
import dev.sagitta.type.Types;
import java.util.List;
import java.util.function.LongPredicate;
import java.util.function.LongToDoubleFunction;
import java.util.function.LongUnaryOperator;
import java.util.function.ObjLongConsumer;

/// Makes arrays row by row. A value is asked for only where it is known, and the other rows are null.
final class Results {
    private Results() {}

    static Buffer bits(long length, LongPredicate isSet, Scope scope) {
        Buffer bits = scope.allocateBits(length);
        for (long first = 0; first < length; first += Long.SIZE) {
            long word = 0;
            for (long row = first, end = Math.min(length, first + Long.SIZE); row < end; row++) {
                word |= (isSet.test(row) ? 1L : 0) << row;
            }
            bits.setLong(first / Long.SIZE, word);
        }
        return bits;
    }

    /// For a type of fixed width. `write` stores one row in the buffer.
    static ArrayData fixed(
            DataType type, long length, LongPredicate known, ObjLongConsumer<Buffer> write, Scope scope) {
        Buffer values = scope.allocate(length, Layout.of(type).width()).zeroed();
        boolean complete = true;
        for (long row = 0; row < length; row++) {
            if (known.test(row)) {
                write.accept(values, row);
            } else {
                complete = false;
            }
        }
        return ArrayData.of(type, length, complete ? null : bits(length, known, scope), values);
    }

    /// For a type of up to 64 bits.
    static ArrayData words(DataType type, long length, LongPredicate known, LongUnaryOperator value, Scope scope) {
        int width = Layout.of(type).width();
        return fixed(type, length, known, (out, row) -> out.set(row, width, value.applyAsLong(row)), scope);
    }

    static ArrayData doubles(long length, LongPredicate known, LongToDoubleFunction value, Scope scope) {
        return fixed(
                Types.float64(),
                length,
                known,
                (out, row) -> out.setLong(row, Double.doubleToLongBits(value.applyAsDouble(row))),
                scope);
    }

    /// Lists of `size` elements each.
    static ArrayData tuples(ArrayData elements, long length, int size) {
        return ArrayData.of(Types.fixedSizeList(elements.type(), size), length, null, List.of(), List.of(elements));
    }
}
