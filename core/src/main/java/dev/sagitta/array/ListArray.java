package dev.sagitta.array;

import dev.sagitta.core.ArgumentException;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.memory.Tenure;
import dev.sagitta.core.internal.values.JavaValues;
import dev.sagitta.type.DataType;
import dev.sagitta.type.Types;
import java.lang.ref.Reference;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// An array of lists: plain, large, view or of fixed size.
public final class ListArray extends TypedArray<ListArray, List<@Nullable Object>> {
    private final Array values;

    ListArray(ArrayData data, Tenure tenure) {
        super(data, tenure);
        values = lend(data.child(0));
    }

    /// Lists over existing values, without a copy. List `i` runs from `offsets[i]` up to `offsets[i + 1]`.
    public static ListArray of(Int32Array offsets, Array values) {
        return (ListArray) Parts.lists(Types.list(values.type()), offsets, values);
    }

    /// As [#of(Int32Array, Array)], for large lists.
    public static ListArray of(Int64Array offsets, Array values) {
        return (ListArray) Parts.lists(Types.largeList(values.type()), offsets, values);
    }

    /// List views over existing values, without a copy. List `i` has `sizes[i]` values from `starts[i]` on.
    public static ListArray ofViews(Int32Array starts, Int32Array sizes, Array values) {
        return (ListArray)
                Parts.join(Types.listView(values.type()), starts.length(), List.of(starts, sizes), List.of(values));
    }

    /// As [#ofViews(Int32Array, Int32Array, Array)], for large list views.
    public static ListArray ofViews(Int64Array starts, Int64Array sizes, Array values) {
        return (ListArray) Parts.join(
                Types.largeListView(values.type()), starts.length(), List.of(starts, sizes), List.of(values));
    }

    /// Lists of one size over existing values, without a copy.
    public static ListArray ofFixedSize(int size, Array values) {
        if (size < 1 || values.length() % size != 0) {
            throw new ArgumentException(values.length() + " values do not make whole lists of " + size);
        }
        return (ListArray) Parts.join(
                Types.fixedSizeList(values.type(), size), values.length() / size, List.of(), List.of(values));
    }

    public static ListBuilder<ListArray> builder(DataType element) {
        return new ListBuilder<>(Types.list(element));
    }

    /// The row's elements, lent; or null.
    public @Nullable Array get(long row) {
        return isNull(row) ? null : lend(content().child(0).slice(start(row), size(row)));
    }

    /// The elements of all lists as they are stored, lent. [#start] and [#size] say which are a row's.
    public Array values() {
        checkOpen();
        return values;
    }

    /// Where a row that is not null starts in [#values].
    public long start(long row) {
        long start = present(row).start(row);
        Reference.reachabilityFence(this);
        return start;
    }

    /// The number of elements of a row that is not null.
    public long size(long row) {
        long size = present(row).size(row);
        Reference.reachabilityFence(this);
        return size;
    }

    @Override
    List<@Nullable Object> read(ArrayData data, long row) {
        long start = data.start(row);
        return JavaValues.list(data.size(row), i -> values.getObject(start + i));
    }
}
