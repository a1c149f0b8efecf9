package dev.sagitta.compute.internal.elementwise;

import dev.sagitta.array.Scalar;
import dev.sagitta.compute.internal.run.Failures;
import dev.sagitta.compute.internal.select.Selecting;
import dev.sagitta.core.SagittaException;
import dev.sagitta.core.ValueException;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Bitmap;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Scope;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// One piece for a [Kernel], which fails only for a valid row.
///
/// @param inputs `length` rows of each argument, or the one row of a constant
/// @param valid the rows in which no argument is null; all rows for a kernel that decides its own nulls
/// @param firstRow where the piece starts in the user's column
/// @param out for a kernel that fills: room for `length` values, or for that many bits in whole words
/// @param outValid for a kernel that fills and decides its own nulls: room for `length` bits in whole words
/// @param scope for scratch memory and for a built result, which alone outlives the piece
public record Work(
        List<ArrayData> inputs, long length, Bitmap valid, long firstRow, Buffer out, Buffer outValid, Scope scope) {

    public ArrayData input(int index) {
        return inputs.get(index);
    }

    /// Whether an argument has one value for several rows.
    public boolean isConstant(int index) {
        return input(index).length() != length;
    }

    /// An argument with a value for each row.
    public ArrayData spread(int index, Scope holder) {
        return isConstant(index) ? Selecting.repeat(input(index), length, holder) : input(index);
    }

    /// The values of an argument of fixed width.
    public Buffer values(int index) {
        return inputs.get(index).rows(0);
    }

    /// Where a row of this piece is in an argument, which for a constant is always row 0.
    public long rowOf(int index, long row) {
        return Math.min(row, input(index).length() - 1);
    }

    /// The validity bitmap for a built result that is null where an argument is.
    public @Nullable Buffer validity() {
        return valid.rebased(length, scope);
    }

    public Work with(List<ArrayData> otherInputs) {
        return new Work(otherInputs, length, valid, firstRow, out, outValid, scope);
    }

    public Work into(Buffer otherOut) {
        return new Work(inputs, length, valid, firstRow, otherOut, outValid, scope);
    }

    /// An argument's value in a row of this piece, for a message.
    public Scalar valueAt(int index, long row) {
        return Failures.valueAt(input(index), rowOf(index, row));
    }

    public SagittaException failure(long row, String cause) {
        return new ValueException(cause).at("row " + (firstRow + row));
    }
}
