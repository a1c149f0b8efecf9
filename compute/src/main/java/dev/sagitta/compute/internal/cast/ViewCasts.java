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
import java.util.stream.LongStream;

/// Goes between offsets and views.
final class ViewCasts {
    // A view's position has 31 bits, so larger data is seen through windows that start this far apart.
    private static final int WINDOW_BITS = 30;

    private static final long[] HEAD_BYTES = inlineBytes(-Integer.BYTES);
    private static final long[] TAIL_BYTES = inlineBytes(Integer.BYTES);

    private ViewCasts() {}

    /// Views that point into the bytes of `input`.
    static ArrayData fromOffsets(ArrayData input, DataType to, long firstRow, Scope scope) {
        long length = input.length();
        Buffer views = scope.allocate(length, Views.WIDTH);
        Buffer bytes = input.buffer(1);
        int windowBits = bytes.size() > Integer.MAX_VALUE ? WINDOW_BITS : Integer.SIZE;
        long longest = Collections.max(Pieces.of(length).map(piece -> writeViews(input, piece, windowBits, views)));
        for (long row = 0; longest > Integer.MAX_VALUE && row < length; row++) {
            if (input.size(row) > Integer.MAX_VALUE) {
                if (input.isValid(row)) {
                    throw Cast.failure(input, row, firstRow, "is too long for " + to);
                }
                views.slice(row * Views.WIDTH, Views.WIDTH).zeroed();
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

    /// Returns the size of the longest row that is not inline.
    private static long writeViews(ArrayData input, Pieces.Piece piece, int windowBits, Buffer views) {
        try (Scope scratch = Scope.open()) {
            ArrayData rows = input.slice(piece.from(), piece.length());
            Buffer offsets = Offsets.withWidth(rows.rows(0), input.layout().width(), Long.BYTES, scratch);
            Buffer out = views.from(piece.from() * Views.WIDTH);
            Buffer bytes = input.buffer(1);
            // The loop reads twelve bytes of each row, so it reads the last rows from a copy that has room.
            long inside = piece.length();
            while (inside > 0 && offsets.getLong(inside - 1) + Views.MAX_INLINE > bytes.size()) {
                inside--;
            }
            long shift = Math.max(0, bytes.size() - Views.MAX_INLINE);
            Buffer ending = scratch.allocate(2 * Views.MAX_INLINE).zeroed();
            bytes.copyTo(shift, ending, 0, bytes.size() - shift);
            writeViews(offsets, ending, shift, windowBits, out, inside, piece.length());
            return writeViews(offsets, bytes, 0, windowBits, out, 0, inside);
        }
    }

    private static long writeViews(
            Buffer offsets, Buffer bytes, long shift, int windowBits, Buffer views, long from, long to) {
        long longest = 0;
        for (long row = from; row < to; row++) {
            long start = offsets.getLong(row);
            long size = offsets.getLong(row + 1) - start;

            long head = bytes.longAt(start - shift) << Integer.SIZE;
            if (size > Views.MAX_INLINE) {
                longest = Math.max(longest, size);
                views.setLong(2 * row, size | head);
                views.setLong(
                        2 * row + 1, Views.pointer((int) (start >>> windowBits), start & ((1L << windowBits) - 1)));
            } else {
                views.setLong(2 * row, size | (head & HEAD_BYTES[(int) size]));
                views.setLong(2 * row + 1, bytes.longAt(start - shift + Integer.BYTES) & TAIL_BYTES[(int) size]);
            }
        }
        return longest;
    }

    /// For each size that is inline, a mask of the bytes of the view's word that starts this far into the text.
    private static long[] inlineBytes(int start) {
        return LongStream.rangeClosed(0, Views.MAX_INLINE)
                .map(size -> Bitmap.lowBits(Math.clamp(size - start, 0, Long.BYTES) * (long) Byte.SIZE))
                .toArray();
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
