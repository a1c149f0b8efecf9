package dev.sagitta.compute;

import dev.sagitta.array.Array;
import dev.sagitta.array.ChunkedArray;
import dev.sagitta.array.Column;
import dev.sagitta.compute.internal.Calls;
import dev.sagitta.table.RecordBatch;
import dev.sagitta.table.Table;

/// The part of [Compute] for whole arrays.
abstract class ArrayFunctions extends LogicFunctions {
    /// The rows in which `mask` is true; a null in it drops the row.
    public static <A extends Array> A filter(A values, Column mask) {
        return Calls.typed("filter", values, mask);
    }

    /// The rows in which `mask` is true; a null in it drops the row.
    public static ChunkedArray filter(ChunkedArray values, Column mask) {
        return Calls.typed("filter", values, mask);
    }

    /// The rows in which `mask` is true; a null in it drops the row.
    public static RecordBatch filter(RecordBatch values, Column mask) {
        return Calls.rows("filter", values, mask);
    }

    /// The rows in which `mask` is true; a null in it drops the row.
    public static Table filter(Table values, Column mask) {
        return Calls.rows("filter", values, mask);
    }

    /// The rows that `indices` names, in its order; a null in it gives a null.
    public static <A extends Array> A take(A values, Column indices) {
        return Calls.typed("take", values, indices);
    }

    /// The rows that `indices` names, in its order; a null in it gives a null.
    public static ChunkedArray take(ChunkedArray values, Column indices) {
        return Calls.typed("take", values, indices);
    }

    /// The rows that `indices` names, in its order; a null in it gives a null in every column.
    public static RecordBatch take(RecordBatch values, Column indices) {
        return Calls.rows("take", values, indices);
    }

    /// The rows that `indices` names, in its order; a null in it gives a null in every column.
    public static Table take(Table values, Column indices) {
        return Calls.rows("take", values, indices);
    }
}
