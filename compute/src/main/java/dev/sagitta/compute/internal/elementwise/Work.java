package dev.sagitta.compute.internal.elementwise;

import dev.sagitta.array.Scalar;
import dev.sagitta.compute.internal.run.Failures;
import dev.sagitta.core.SagittaException;
import dev.sagitta.core.ValueException;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Bitmap;
import dev.sagitta.core.internal.memory.Buffer;
import java.util.List;

/// One piece for a [Kernel]. The kernel writes every byte of `out`, and fails only for a valid row.
///
/// @param inputs `length` rows of each argument, or the one row of a constant
/// @param valid the rows in which no argument is null
/// @param out room for `length` values, or for that many bits in whole words
/// @param firstRow where the piece starts in the user's column
public record Work(List<ArrayData> inputs, long length, Bitmap valid, Buffer out, long firstRow) {

    public ArrayData input(int index) {
        return inputs.get(index);
    }

    /// The values of an argument of fixed width.
    public Buffer values(int index) {
        return inputs.get(index).rows(0);
    }

    /// Where a row of this piece is in an argument, which for a constant is always row 0.
    public long rowOf(int index, long row) {
        return Math.min(row, input(index).length() - 1);
    }

    /// An argument's value in a row of this piece, for a message.
    public Scalar valueAt(int index, long row) {
        return Failures.valueAt(input(index), rowOf(index, row));
    }

    public SagittaException failure(long row, String cause) {
        return new ValueException(cause).at("row " + (firstRow + row));
    }
}
