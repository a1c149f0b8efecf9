package dev.sagitta.array;

import dev.sagitta.core.Validation;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// An immutable sequence of values of one type, in one piece ([Array]) or several ([ChunkedArray]).
///
/// **What a call makes is yours; closing it is optional; no call closes its arguments.** A part reached by a getter
/// is lent: it is valid until its parent closes, and ignores `close()`. [#retain] makes it yours.
///
/// Any number of threads may read a column. Closing it while another thread reads single values through the same
/// object is a data race, so give each thread its own with [#retain].
public sealed interface Column extends Datum permits Array, ChunkedArray {
    long length();

    /// How many rows have no value, including nulls held by a dictionary, a union's child or a run.
    long nullCount();

    boolean isNull(long row);

    /// The row's value as a Java object, or null.
    @Nullable
    Object getObject(long row);

    /// The row's value with its type.
    default Scalar getScalar(long row) {
        return new Scalar(type(), getObject(row));
    }

    /// Every value, copied to the heap.
    List<? extends @Nullable Object> toList();

    /// Up to `count` rows from `from` on, sharing this column's memory.
    Column slice(long from, long count);

    /// The rows from `from` to the end, sharing this column's memory.
    Column slice(long from);

    /// The same values with a life of their own. Nothing is copied.
    Column retain();

    /// Throws an [InvalidDataException] that names the row and the cause, unless the column passes.
    void validate(Validation level);

    /// Validates at the level [Validation#FULL].
    default void validate() {
        validate(Validation.FULL);
    }
}
