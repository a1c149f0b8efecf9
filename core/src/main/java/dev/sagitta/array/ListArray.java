package dev.sagitta.array;

import dev.sagitta.core.ArgumentException;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.memory.Scope;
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
        try (Scope scope = Scope.open()) {
            ArrayData bounds = scope.pin(offsets);
            if (bounds.length() == 0 || bounds.nullCount() > 0) {
                throw new ArgumentException("lists need at least one offset, and none may be null");
            }
            return (ListArray) validated(ArrayData.of(
                    Types.list(values.type()),
                    bounds.length() - 1,
                    null,
                    List.of(bounds.rows(0)),
                    List.of(scope.pin(values))));
        }
    }

    /// Lists of one size over existing values, without a copy.
    public static ListArray ofFixedSize(int size, Array values) {
        if (size < 1 || values.length() % size != 0) {
            throw new ArgumentException(values.length() + " values do not make whole lists of " + size);
        }
        DataType type = Types.fixedSizeList(values.type(), size);
        try (Scope scope = Scope.open()) {
            return (ListArray)
                    own(ArrayData.of(type, values.length() / size, null, List.of(), List.of(scope.pin(values))));
        }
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
