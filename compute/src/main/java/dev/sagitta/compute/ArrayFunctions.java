package dev.sagitta.compute;

import dev.sagitta.array.Array;
import dev.sagitta.array.Column;
import dev.sagitta.array.Datum;
import dev.sagitta.array.Float64Array;
import dev.sagitta.array.Int64Array;
import dev.sagitta.array.IntegerArray;
import dev.sagitta.array.RunEndArray;
import dev.sagitta.array.StructArray;
import dev.sagitta.array.UInt64Array;
import dev.sagitta.compute.internal.Calls;
import dev.sagitta.table.RecordBatch;
import dev.sagitta.table.Table;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// The part of [Compute] for whole arrays, lists, structs and maps.
abstract class ArrayFunctions extends LogicFunctions {
    /// The rows in which `mask` is true; a null in it drops the row.
    public static <C extends Column> C filter(C values, Column mask, Option... options) {
        return Calls.typed("filter", options, values, mask);
    }

    /// The rows in which `mask` is true; a null in it drops the row.
    public static RecordBatch filter(RecordBatch values, Column mask, Option... options) {
        return Calls.rows("filter", values, Calls.prepend(mask, options));
    }

    /// The rows in which `mask` is true; a null in it drops the row.
    public static Table filter(Table values, Column mask, Option... options) {
        return Calls.rows("filter", values, Calls.prepend(mask, options));
    }

    /// The rows that `indices` names, in its order; a null in it gives a null.
    public static <C extends Column> C take(C values, Column indices) {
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

    /// The rows that are not null.
    public static <C extends Column> C dropNull(C values) {
        return Calls.typed("drop_null", values);
    }

    /// The rows in which no column is null.
    public static RecordBatch dropNull(RecordBatch values) {
        return Calls.rows("drop_null", values);
    }

    /// The rows in which no column is null.
    public static Table dropNull(Table values) {
        return Calls.rows("drop_null", values);
    }

    /// The positions of the values that are not zero, false or null.
    public static UInt64Array indicesNonzero(Column values) {
        return Calls.typed("indices_nonzero", values);
    }

    /// Each null replaced by the last value before it.
    public static <C extends Column> C fillNullForward(C values) {
        return Calls.typed("fill_null_forward", values);
    }

    /// Each null replaced by the first value after it.
    public static <C extends Column> C fillNullBackward(C values) {
        return Calls.typed("fill_null_backward", values);
    }

    /// The values, with the next replacement wherever the mask is true, and null where it is null.
    public static Array replaceWithMask(Array values, Object mask, @Nullable Object replacements) {
        return Calls.typed("replace_with_mask", values, mask, replacements);
    }

    /// The values, with the next replacement wherever the mask is true, and null where it is null.
    public static <C extends Column> C replaceWithMask(C values, Object mask, @Nullable Object replacements) {
        return Calls.typed("replace_with_mask", values, mask, replacements);
    }

    /// Each value in the row that its index names, and null in the rows that none names.
    public static <C extends Column> C scatter(C values, Column indices, Option... options) {
        return Calls.typed("scatter", options, values, indices);
    }

    /// For each row, the position of the last index that names it.
    public static Array inversePermutation(Array indices, Option... options) {
        return Calls.typed("inverse_permutation", options, indices);
    }

    /// For each row, the position of the last index that names it.
    public static <C extends Column> C inversePermutation(C indices, Option... options) {
        return Calls.typed("inverse_permutation", options, indices);
    }

    /// Doubles from 0 up to 1, which are not for secrets.
    public static Float64Array random(long count) {
        return Calls.typed("random", count);
    }

    /// Doubles from 0 up to 1, which are the same for the same seed.
    public static Float64Array random(long count, long seed) {
        return Calls.typed("random", count, seed);
    }

    /// The running total. From the first null on it is null, unless the option `skip_nulls` is set.
    public static Array cumulativeSum(Array values, Option... options) {
        return Calls.typed("cumulative_sum", options, values);
    }

    /// The running total. From the first null on it is null, unless the option `skip_nulls` is set.
    public static <C extends Column> C cumulativeSum(C values, Option... options) {
        return Calls.typed("cumulative_sum", options, values);
    }

    /// The running total, where integers wrap around.
    public static Array cumulativeSumWrapping(Array values, Option... options) {
        return Calls.typed("cumulative_sum_wrapping", options, values);
    }

    /// The running total, where integers wrap around.
    public static <C extends Column> C cumulativeSumWrapping(C values, Option... options) {
        return Calls.typed("cumulative_sum_wrapping", options, values);
    }

    /// The running product. From the first null on it is null, unless the option `skip_nulls` is set.
    public static Array cumulativeProd(Array values, Option... options) {
        return Calls.typed("cumulative_prod", options, values);
    }

    /// The running product. From the first null on it is null, unless the option `skip_nulls` is set.
    public static <C extends Column> C cumulativeProd(C values, Option... options) {
        return Calls.typed("cumulative_prod", options, values);
    }

    /// The running product, where integers wrap around.
    public static Array cumulativeProdWrapping(Array values, Option... options) {
        return Calls.typed("cumulative_prod_wrapping", options, values);
    }

    /// The running product, where integers wrap around.
    public static <C extends Column> C cumulativeProdWrapping(C values, Option... options) {
        return Calls.typed("cumulative_prod_wrapping", options, values);
    }

    /// The least value so far. From the first null on it is null, unless the option `skip_nulls` is set.
    public static Array cumulativeMin(Array values, Option... options) {
        return Calls.typed("cumulative_min", options, values);
    }

    /// The least value so far. From the first null on it is null, unless the option `skip_nulls` is set.
    public static <C extends Column> C cumulativeMin(C values, Option... options) {
        return Calls.typed("cumulative_min", options, values);
    }

    /// The greatest value so far. From the first null on it is null, unless the option `skip_nulls` is set.
    public static Array cumulativeMax(Array values, Option... options) {
        return Calls.typed("cumulative_max", options, values);
    }

    /// The greatest value so far. From the first null on it is null, unless the option `skip_nulls` is set.
    public static <C extends Column> C cumulativeMax(C values, Option... options) {
        return Calls.typed("cumulative_max", options, values);
    }

    /// The mean so far. From the first null on it is null, unless the option `skip_nulls` is set.
    public static Float64Array cumulativeMean(Array values, Option... options) {
        return Calls.typed("cumulative_mean", options, values);
    }

    /// The mean so far. From the first null on it is null, unless the option `skip_nulls` is set.
    public static <C extends Column> C cumulativeMean(C values, Option... options) {
        return Calls.typed("cumulative_mean", options, values);
    }

    /// Each value less the one before it.
    public static Array pairwiseDiff(Array values, Option... options) {
        return Calls.typed("pairwise_diff", options, values);
    }

    /// Each value less the one before it.
    public static <C extends Column> C pairwiseDiff(C values, Option... options) {
        return Calls.typed("pairwise_diff", options, values);
    }

    /// Each value less the one before it, where integers wrap around.
    public static Array pairwiseDiffWrapping(Array values, Option... options) {
        return Calls.typed("pairwise_diff_wrapping", options, values);
    }

    /// Each value less the one before it, where integers wrap around.
    public static <C extends Column> C pairwiseDiffWrapping(C values, Option... options) {
        return Calls.typed("pairwise_diff_wrapping", options, values);
    }

    /// Each run of equal values stored once.
    public static RunEndArray runEndEncode(Array values, Option... options) {
        return Calls.typed("run_end_encode", options, values);
    }

    /// Each run of equal values stored once.
    public static <C extends Column> C runEndEncode(C values, Option... options) {
        return Calls.typed("run_end_encode", options, values);
    }

    /// The plain values of a run-end column.
    public static Array runEndDecode(Array values) {
        return Calls.typed("run_end_decode", values);
    }

    /// The plain values of a run-end column.
    public static <C extends Column> C runEndDecode(C values) {
        return Calls.typed("run_end_decode", values);
    }

    /// The plain values of a dictionary column.
    public static Array dictionaryDecode(Array values) {
        return Calls.typed("dictionary_decode", values);
    }

    /// The plain values of a dictionary column.
    public static <C extends Column> C dictionaryDecode(C values) {
        return Calls.typed("dictionary_decode", values);
    }

    /// How many elements each list has.
    public static IntegerArray<?, ?> listValueLength(Array lists) {
        return Calls.typed("list_value_length", lists);
    }

    /// How many elements each list has.
    public static <D extends Datum> D listValueLength(D lists) {
        return Calls.typed("list_value_length", lists);
    }

    /// The element of each list at an index, from 0. A list that is too short is an error.
    public static Array listElement(Array lists, Object index) {
        return Calls.typed("list_element", lists, index);
    }

    /// The element of each list at an index, from 0. A list that is too short is an error.
    public static <D extends Datum> D listElement(D lists, Object index) {
        return Calls.typed("list_element", lists, index);
    }

    /// The elements of each list from `start` up to `stop`, as far as it has them.
    public static Array listSlice(Array lists, long start, long stop, Option... options) {
        return Calls.typed("list_slice", options, lists, start, stop);
    }

    /// The elements of each list from `start` up to `stop`, as far as it has them.
    public static <D extends Datum> D listSlice(D lists, long start, long stop, Option... options) {
        return Calls.typed("list_slice", options, lists, start, stop);
    }

    /// The elements of all the lists that are not null.
    public static Array listFlatten(Array lists, Option... options) {
        return Calls.typed("list_flatten", options, lists);
    }

    /// The elements of all the lists that are not null.
    public static <C extends Column> C listFlatten(C lists, Option... options) {
        return Calls.typed("list_flatten", options, lists);
    }

    /// For each element that [#listFlatten] gives, the row of its list.
    public static Int64Array listParentIndices(Array lists) {
        return Calls.typed("list_parent_indices", lists);
    }

    /// For each element that [#listFlatten] gives, the row of its list.
    public static <C extends Column> C listParentIndices(C lists) {
        return Calls.typed("list_parent_indices", lists);
    }

    /// The arguments as the fields of a struct.
    public static StructArray makeStruct(List<String> names, Array first, @Nullable Object... others) {
        return Calls.variadic("make_struct", first, Calls.prepend(Option.of("field_names", names), others));
    }

    /// The arguments as the fields of a struct.
    public static <D extends Datum> D makeStruct(List<String> names, D first, @Nullable Object... others) {
        return Calls.variadic("make_struct", first, Calls.prepend(Option.of("field_names", names), others));
    }

    /// The field that these names or positions lead to. It is null where its parent is.
    public static Array structField(Array values, Object... path) {
        return Calls.typed("struct_field", values, List.of(path));
    }

    /// The field that these names or positions lead to. It is null where its parent is.
    public static <D extends Datum> D structField(D values, Object... path) {
        return Calls.typed("struct_field", values, List.of(path));
    }

    /// The item of each map that has this key, or null.
    public static Array mapLookup(Array maps, Object key, Option... options) {
        return Calls.typed("map_lookup", options, maps, key);
    }

    /// The item of each map that has this key, or null.
    public static <D extends Datum> D mapLookup(D maps, Object key, Option... options) {
        return Calls.typed("map_lookup", options, maps, key);
    }
}
