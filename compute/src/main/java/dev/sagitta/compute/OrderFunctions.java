package dev.sagitta.compute;

import dev.sagitta.array.Array;
import dev.sagitta.array.ChunkedArray;
import dev.sagitta.array.Column;
import dev.sagitta.array.Float64Array;
import dev.sagitta.array.UInt64Array;
import dev.sagitta.compute.internal.Calls;
import dev.sagitta.table.RecordBatch;
import dev.sagitta.table.Table;
import java.util.List;
import java.util.stream.Stream;

/// The part of [Compute] for order.
abstract class OrderFunctions extends DistinctFunctions {
    /// The values in ascending order, then NaN, then nulls. Option: `null_placement`.
    public static <A extends Array> A sort(A values, Option... options) {
        return Calls.typed("sort", options, values);
    }

    /// The values in this order, then NaN, then nulls. Option: `null_placement`.
    public static <A extends Array> A sort(A values, SortOrder order, Option... options) {
        return Calls.typed("sort", options, values, order);
    }

    /// The values in ascending order, then NaN, then nulls. Option: `null_placement`.
    public static ChunkedArray sort(ChunkedArray values, Option... options) {
        return Calls.typed("sort", options, values);
    }

    /// The values in this order, then NaN, then nulls. Option: `null_placement`.
    public static ChunkedArray sort(ChunkedArray values, SortOrder order, Option... options) {
        return Calls.typed("sort", options, values, order);
    }

    /// The rows in stable order by these keys, or without any by all columns.
    public static RecordBatch sort(RecordBatch rows, SortKey... keys) {
        return Calls.rows("sort", rows, List.of(keys));
    }

    /// The rows in stable order by these keys, or without any by all columns.
    public static Table sort(Table rows, SortKey... keys) {
        return Calls.rows("sort", rows, List.of(keys));
    }

    /// The row numbers that [#sort(Array, Option...)] takes. Options: `sort_keys`, `null_placement`.
    public static UInt64Array sortIndices(Column values, Option... options) {
        return Calls.typed("sort_indices", options, values);
    }

    /// The row numbers that put the values in this order; ties keep theirs. Option: `null_placement`.
    public static UInt64Array sortIndices(Column values, SortOrder order, Option... options) {
        return Calls.typed("sort_indices", options, values, order);
    }

    /// The row numbers in stable order by these keys, or without any by all columns.
    public static UInt64Array sortIndices(RecordBatch rows, SortKey... keys) {
        return Calls.typed("sort_indices", rows, List.of(keys));
    }

    /// The row numbers in stable order by these keys, or without any by all columns.
    public static UInt64Array sortIndices(Table rows, SortKey... keys) {
        return Calls.typed("sort_indices", rows, List.of(keys));
    }

    /// The `k` greatest values, from the greatest down.
    public static <A extends Array> A topK(A values, long k) {
        return Calls.typed("top_k", values, k);
    }

    /// The first `k` values in this order, without sorting the rest.
    public static <A extends Array> A topK(A values, long k, SortOrder order) {
        return Calls.typed("top_k", values, k, order);
    }

    /// The `k` greatest values, from the greatest down.
    public static ChunkedArray topK(ChunkedArray values, long k) {
        return Calls.typed("top_k", values, k);
    }

    /// The first `k` values in this order, without sorting the rest.
    public static ChunkedArray topK(ChunkedArray values, long k, SortOrder order) {
        return Calls.typed("top_k", values, k, order);
    }

    /// The first `k` rows in stable order by these keys, without sorting the rest.
    public static RecordBatch topK(RecordBatch rows, long k, SortKey key, SortKey... more) {
        return Calls.rows("top_k", rows, k, keys(key, more));
    }

    /// The first `k` rows in stable order by these keys, without sorting the rest.
    public static Table topK(Table rows, long k, SortKey key, SortKey... more) {
        return Calls.rows("top_k", rows, k, keys(key, more));
    }

    /// The numbers of the first `k` rows in this order.
    public static UInt64Array selectK(Column values, long k, SortOrder order) {
        return Calls.typed("select_k_unstable", values, k, order);
    }

    /// The numbers of the first `k` rows by these keys.
    public static UInt64Array selectK(Table rows, long k, SortKey key, SortKey... more) {
        return Calls.typed("select_k_unstable", rows, k, keys(key, more));
    }

    /// Row numbers with the one at `pivot` in its sorted place, and none before it greater. Option: `null_placement`.
    public static UInt64Array partitionNthIndices(Column values, long pivot, Option... options) {
        return Calls.typed("partition_nth_indices", options, values, pivot);
    }

    /// Each row's place in ascending order, from 1. Options: `sort_keys`, `null_placement`, `tiebreaker`.
    public static UInt64Array rank(Column values, Option... options) {
        return Calls.typed("rank", options, values);
    }

    /// Each row's place in this order, from 1, with nulls last.
    public static UInt64Array rank(Column values, SortOrder order, Tiebreaker tiebreaker) {
        return Calls.typed("rank", values, order, null, tiebreaker);
    }

    /// The share of rows before each row, where ties count half. Options: `sort_keys`, `null_placement`.
    public static Float64Array rankQuantile(Column values, Option... options) {
        return Calls.typed("rank_quantile", options, values);
    }

    /// The standard normal quantile at each [#rankQuantile]. Options: `sort_keys`, `null_placement`.
    public static Float64Array rankNormal(Column values, Option... options) {
        return Calls.typed("rank_normal", options, values);
    }

    /// Replaces the values beyond two quantiles, each from 0 to 1, with the values at them.
    public static Array winsorize(Array values, double lowerLimit, double upperLimit) {
        return Calls.typed("winsorize", values, lowerLimit, upperLimit);
    }

    /// Replaces the values beyond two quantiles, each from 0 to 1, with the values at them.
    public static ChunkedArray winsorize(ChunkedArray values, double lowerLimit, double upperLimit) {
        return Calls.typed("winsorize", values, lowerLimit, upperLimit);
    }

    private static List<SortKey> keys(SortKey first, SortKey... more) {
        return Stream.concat(Stream.of(first), Stream.of(more)).toList();
    }
}
