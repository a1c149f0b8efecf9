package dev.sagitta.compute;

import dev.sagitta.array.Array;
import dev.sagitta.array.BooleanArray;
import dev.sagitta.array.ChunkedArray;
import dev.sagitta.array.Column;
import dev.sagitta.array.Datum;
import dev.sagitta.array.DictionaryArray;
import dev.sagitta.array.Int32Array;
import dev.sagitta.array.StructArray;
import dev.sagitta.compute.internal.Calls;

/// The part of [Compute] for distinct values.
abstract class DistinctFunctions extends AggregateFunctions {
    /// Each distinct value once, null too, in order of first appearance.
    public static <A extends Array> A unique(A values) {
        return Calls.typed("unique", values);
    }

    /// Each distinct value once, null too, in order of first appearance.
    public static Array unique(ChunkedArray values) {
        return Calls.typed("unique", values);
    }

    /// Each distinct value with its number of rows, in the fields `values` and `counts`.
    public static StructArray valueCounts(Column values) {
        return Calls.typed("value_counts", values);
    }

    /// The same values as indices into a dictionary of the distinct ones. Option: `null_encoding`.
    public static DictionaryArray dictionaryEncode(Array values, Option... options) {
        return Calls.typed("dictionary_encode", options, values);
    }

    /// The same values as indices into one dictionary that all chunks share. Option: `null_encoding`.
    public static ChunkedArray dictionaryEncode(ChunkedArray values, Option... options) {
        return Calls.typed("dictionary_encode", options, values);
    }

    /// Whether each value is in `valueSet`, a column or a Java collection. Option: `skip_nulls`.
    public static BooleanArray isIn(Array values, Object valueSet, Option... options) {
        return Calls.typed("is_in", options, values, valueSet);
    }

    /// Whether each value is in `valueSet`, a column or a Java collection. Option: `skip_nulls`.
    public static <D extends Datum> D isIn(D values, Object valueSet, Option... options) {
        return Calls.typed("is_in", options, values, valueSet);
    }

    /// Where each value first is in `valueSet`, a column or a Java collection, or else null. Option: `skip_nulls`.
    public static Int32Array indexIn(Array values, Object valueSet, Option... options) {
        return Calls.typed("index_in", options, values, valueSet);
    }

    /// Where each value first is in `valueSet`, a column or a Java collection, or else null. Option: `skip_nulls`.
    public static <D extends Datum> D indexIn(D values, Object valueSet, Option... options) {
        return Calls.typed("index_in", options, values, valueSet);
    }
}
