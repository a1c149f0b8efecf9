package dev.sagitta.compute.internal.select;

import dev.sagitta.compute.internal.run.Pieces;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Bitmap;
import dev.sagitta.core.internal.data.Gather;
import dev.sagitta.core.internal.data.Layout;
import dev.sagitta.core.internal.data.Ranges;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Scope;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Which rows of an array go into a result, planned once and applied to any number of columns of any type.
///
/// A subclass moves values of fixed width and bits. Every layout is made of those, or else goes through [Gather].
abstract sealed class Selection permits Mask, Indices {
    /// The number of rows in the result.
    abstract long length();

    /// The chosen ones among values of this width.
    abstract Buffer values(Buffer values, int width, Scope scope);

    abstract Buffer bits(Bitmap bits, Scope scope);

    /// The result's validity bitmap, or null if it has no nulls.
    abstract @Nullable Buffer validity(Bitmap valid, Scope scope);

    abstract void addTo(Ranges ranges);

    ArrayData apply(ArrayData data, Scope scope) {
        Layout layout = data.layout();
        if (length() == 0) {
            return ArrayData.empty(data.type())
                    .withDictionary(data.type(), data.hasDictionary() ? data.dictionary() : null);
        }
        return switch (layout.kind()) {
            case BITS -> assemble(data, scope, () -> List.of(bits(data.bits(), scope)), List.of());
            case BINARY -> assemble(data, scope, () -> SpanCopy.select(data, this, scope), List.of());
            case FIXED, VIEW, LIST_VIEW -> assemble(data, scope, () -> slots(data, scope), data.children());
            case STRUCT -> assemble(data, scope, List::of, fields(data, scope));
            case NULL, LIST, FIXED_LIST, SPARSE_UNION, DENSE_UNION, RUN_END -> {
                try (Ranges ranges = new Ranges()) {
                    addTo(ranges);
                    yield Gather.copy(data.type(), List.of(data), ranges, scope);
                }
            }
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

    /// Validity is selected beside the values, as a filter's is a job for one thread.
    private ArrayData assemble(ArrayData data, Scope scope, Supplier<List<Buffer>> buffers, List<ArrayData> children) {
        List<List<Buffer>> parts = Pieces.mapJobs(
                2,
                data.validity() == null ? 0 : length(),
                part -> part == 0
                        ? buffers.get()
                        : Stream.ofNullable(validity(data.valid(), scope)).toList());
        Buffer validity = parts.get(1).isEmpty() ? null : parts.get(1).getFirst();
        return new ArrayData(
                data.type(),
                length(),
                0,
                ArrayData.UNKNOWN_NULL_COUNT,
                validity,
                parts.get(0),
                children,
                data.hasDictionary() ? data.dictionary() : null);
    }
}
