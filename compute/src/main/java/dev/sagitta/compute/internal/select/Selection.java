package dev.sagitta.compute.internal.select;

import dev.sagitta.compute.internal.run.Pieces;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Bitmap;
import dev.sagitta.core.internal.data.Gather;
import dev.sagitta.core.internal.data.Ranges;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Scope;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Which rows of an array go into a result, planned once and applied to any number of columns of any type.
///
/// A subclass moves values of fixed width and bits. The common layouts are made of those; the rest go through [Gather].
abstract sealed class Selection permits Mask, Indices {
    /// The number of rows in the result.
    abstract long length();

    /// Whether the result has null rows that come from no row of the source.
    abstract boolean addsNulls();

    /// The chosen ones among values of this width.
    abstract Buffer values(Buffer values, int width, Scope scope);

    abstract Buffer bits(Bitmap bits, Scope scope);

    /// The result's validity bitmap, or null if it has no nulls.
    abstract @Nullable Buffer validity(Bitmap valid, Scope scope);

    /// The source row of each row, as 64-bit integers. For a selection that adds no nulls.
    abstract Buffer positions(Scope scope);

    abstract void addTo(Ranges ranges);

    ArrayData apply(ArrayData data, Scope scope) {
        ArrayData dictionary = data.hasDictionary() ? data.dictionary() : null;
        if (length() == 0) {
            return ArrayData.empty(data.type()).withDictionary(data.type(), dictionary);
        }
        Parts parts = parts(data, scope);
        if (parts == null) {
            try (Ranges ranges = new Ranges()) {
                addTo(ranges);
                return Gather.copy(data.type(), List.of(data), ranges, scope);
            }
        }
        return new ArrayData(
                data.type(),
                length(),
                0,
                ArrayData.UNKNOWN_NULL_COUNT,
                validity(data.valid(), scope),
                parts.buffers(),
                parts.children(),
                dictionary);
    }

    /// Null where [Gather] does as well, or where nulls would have to be made up inside children.
    private @Nullable Parts parts(ArrayData data, Scope scope) {
        return switch (data.layout().kind()) {
            case BITS -> new Parts(List.of(bits(data.bits(), scope)), List.of());
            case FIXED, VIEW, LIST_VIEW -> new Parts(slots(data, scope), data.children());
            case BINARY -> SpanCopy.select(data, this, scope);
            case STRUCT -> new Parts(List.of(), fields(data, scope));
            case LIST -> Nested.hasShortLists(data) ? Nested.list(data, this, scope) : null;
            case FIXED_LIST -> Nested.hasShortLists(data) && !addsNulls() ? Nested.fixedList(data, this, scope) : null;
            case SPARSE_UNION -> addsNulls() ? null : new Parts(slots(data, scope), fields(data, scope));
            case DENSE_UNION -> addsNulls() ? null : Nested.denseUnion(data, this, scope);
            case NULL, RUN_END -> null;
        };
    }

    /// The buffers with one element for each row are selected from. What they point into is shared.
    private List<Buffer> slots(ArrayData data, Scope scope) {
        List<Buffer> buffers = new ArrayList<>(data.buffers());
        for (int slot = 0; slot < data.layout().slots().size(); slot++) {
            buffers.set(
                    slot,
                    values(data.rows(slot), data.layout().slots().get(slot).width(), scope));
        }
        return buffers;
    }

    private List<ArrayData> fields(ArrayData struct, Scope scope) {
        int count = struct.children().size();
        return Pieces.mapJobs(count, length() * count, index -> apply(struct.field(index), scope));
    }
}
