package dev.sagitta.compute.internal.cast;

import dev.sagitta.compute.internal.run.Pieces;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Bitmap;
import dev.sagitta.core.internal.data.Layout;
import dev.sagitta.core.internal.data.Views;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.type.DataType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/// Goes between offsets and views.
final class ViewCasts {
    // A view's position has 31 bits, so larger data is seen through windows that start this far apart.
    private static final int WINDOW_BITS = 30;

    private ViewCasts() {}

    /// Views that point into the bytes of `input`.
    static ArrayData fromOffsets(ArrayData input, DataType to, long firstRow, Scope scope) {
        long length = input.length();
        Buffer views = scope.allocate(length, Views.WIDTH);
        Buffer bytes = input.buffer(1);
        int windowBits = bytes.size() > Integer.MAX_VALUE ? WINDOW_BITS : Integer.SIZE;
        long longest = Collections.max(
                Pieces.of(length).map(piece -> writeViews(input, piece.from(), piece.to(), windowBits, views)));
        for (long row = 0; longest > Integer.MAX_VALUE && row < length; row++) {
            if (input.isValid(row) && input.size(row) > Integer.MAX_VALUE) {
                throw Cast.failure(input, row, firstRow, "is too long for " + to);
            }
        }
        List<Buffer> buffers = new ArrayList<>(List.of(views));
        for (long start = 0; longest > Views.MAX_INLINE && start < bytes.size(); start += 1L << windowBits) {
            buffers.add(bytes.slice(start, Math.min(bytes.size() - start, (1L << windowBits) + longest)));
        }
        return ArrayData.of(to, length, input.valid().rebased(length, scope), buffers, List.of());
    }

    static ArrayData toOffsets(ArrayData input, DataType to, Scope scope) {
        Layout layout = Layout.of(to);
        long length = input.length();
        Buffer views = input.rows(0);
        Bitmap valid = input.valid();
        Pieces pieces = Pieces.of(length);
        long[] starts = pieces.starts(piece -> {
            long total = 0;
            for (long row = piece.from(), end = piece.to(); row < end; row++) {
                total += Views.length(views, row) & -valid.bit(row);
            }
            return total;
        });
        Buffer bytes = scope.allocate(layout.checkOffset(starts[pieces.count()]));
        Buffer offsets = scope.allocate(length + 1, layout.width());
        offsets.set(0, layout.width(), 0);
        pieces.forEach(piece -> copyBytes(
                input,
                piece,
                starts[piece.index()],
                bytes.slice(0, starts[piece.index() + 1]),
                offsets,
                layout.width()));
        return ArrayData.of(to, length, valid.rebased(length, scope), offsets, bytes);
    }

    /// Returns the size of the longest valid row.
    private static long writeViews(ArrayData input, long from, long to, int windowBits, Buffer views) {
        Buffer offsets = input.rows(0);
        Buffer bytes = input.buffer(1);
        Bitmap valid = input.valid();
        int width = input.layout().width();
        long longest = 0;
        for (long row = from; row < to; row++) {
            long start = offsets.getSigned(row, width);
            long size = (offsets.getSigned(row + 1, width) - start) & -valid.bit(row);
            longest = Math.max(longest, size);
            long head = bytes.paddedLongAt(start) & lowBytes(size, Integer.BYTES);
            long tail = bytes.paddedLongAt(start + Integer.BYTES) & lowBytes(size - Integer.BYTES, Long.BYTES);
            long pointer = Views.pointer((int) (start >>> windowBits), start & ((1L << windowBits) - 1));
            long isLong = (Views.MAX_INLINE - size) >> (Long.SIZE - 1);
            views.setLong(2 * row, size | (head << Integer.SIZE));
            views.setLong(2 * row + 1, tail ^ ((tail ^ pointer) & isLong));
        }
        return longest;
    }

    /// A mask of `count` bytes, none if that is negative and at most `most`.
    private static long lowBytes(long count, int most) {
        long positive = count & ~(count >> (Long.SIZE - 1));
        long bytes = most + ((positive - most) & ((positive - most) >> (Long.SIZE - 1)));
        return ~(-1L << (4 * bytes) << (4 * bytes));
    }

    private static void copyBytes(
            ArrayData input, Pieces.Piece piece, long start, Buffer out, Buffer offsets, int width) {
        Buffer views = input.rows(0);
        Bitmap valid = input.valid();
        Buffer[] sources = input.buffers().toArray(Buffer[]::new);
        sources[0] = views;
        long at = start;
        for (long row = piece.from(), end = piece.to(); row < end; row++) {
            long size = Views.length(views, row) & -valid.bit(row);
            long isLong = (Views.MAX_INLINE - size) >> (Long.SIZE - 1);
            Buffer source = sources[(int) ((Views.bufferIndex(views, row) + 1) & isLong)];
            long inline = row * Views.WIDTH + Integer.BYTES;
            long from = inline ^ ((inline ^ Views.position(views, row)) & isLong);
            // One copy of a fixed size serves most rows, and the next row overwrites what was too much.
            if (size <= 32 && from + 32 <= source.size() && at + 32 <= out.size()) {
                source.copyShort(from, out, at, 32);
            } else {
                source.copyTo(from, out, at, size);
            }
            at += size;
            offsets.set(row + 1, width, at);
        }
    }
}
