package dev.sagitta.compute.internal.compare;

import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Layout;
import dev.sagitta.core.internal.data.Views;
import dev.sagitta.core.internal.memory.Buffer;
import java.util.List;

/// Finds each row's bytes without making an object for it. Loops pass the layout as a constant, which folds away.
///
/// @param slots the values, offsets or views of the array's rows
/// @param data the bytes that offsets point into, or else `slots`
record Rows(Buffer slots, Buffer data, List<Buffer> buffers) {

    Rows(ArrayData array) {
        this(
                array.rows(0),
                array.layout().kind() == Layout.Kind.BINARY ? array.buffer(1) : array.rows(0),
                array.buffers());
    }

    /// Up to eight bytes as a number that orders as they do, with zeros after the last.
    static long word(Buffer bytes, long from, long count) {

        // In two steps, as a shift by 64 would do nothing.
        return Long.reverseBytes(bytes.paddedLongAt(from)) & ~(-1L >>> (4 * count) >>> (4 * count));
    }

    long size(Layout layout, long row) {
        if (layout.kind() == Layout.Kind.BINARY) {
            return slots.getSigned(row + 1, layout.width()) - slots.getSigned(row, layout.width());
        }
        return layout.kind() == Layout.Kind.VIEW ? Views.length(slots, row) : layout.width();
    }

    /// The buffer that holds the row.
    Buffer bytes(Layout layout, long row) {
        return isPointer(layout, row) ? buffers.get(1 + Views.bufferIndex(slots, row)) : data;
    }

    /// Where the row starts in that buffer.
    long start(Layout layout, long row) {
        if (layout.kind() == Layout.Kind.VIEW) {
            return isPointer(layout, row) ? Views.position(slots, row) : row * Views.WIDTH + Integer.BYTES;
        }
        return layout.kind() == Layout.Kind.BINARY ? slots.getSigned(row, layout.width()) : row * layout.width();
    }

    private boolean isPointer(Layout layout, long row) {
        return layout.kind() == Layout.Kind.VIEW && Views.length(slots, row) > Views.MAX_INLINE;
    }
}
