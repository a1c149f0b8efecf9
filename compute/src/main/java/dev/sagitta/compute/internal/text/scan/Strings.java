package dev.sagitta.compute.internal.text.scan;

import dev.sagitta.compute.internal.run.Apart;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Bitmap;
import dev.sagitta.core.internal.data.Layout;
import dev.sagitta.core.internal.data.Views;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Scope;

/// A piece of strings or binaries of any layout, seen as rows that follow each other in one buffer.
///
/// @param bytes starts with the first row, may go on after the last, and is at least one word long
/// @param width of an offset
/// @param base the first offset
public record Strings(Buffer bytes, Buffer offsets, int width, long base, long rows) {
    /// Views are copied into `scratch`. The other layouts are read where they are.
    public static Strings of(ArrayData data, Scope scratch) {
        if (data.length() == 0 || data.layout().kind() == Layout.Kind.VIEW) {
            return packed(data, scratch);
        }
        if (data.layout().kind() == Layout.Kind.BINARY) {
            long base = data.start(0);
            Buffer bytes = wholeWord(data.buffer(1).from(base), scratch);
            return new Strings(bytes, data.rows(0), data.layout().width(), base, data.length());
        }
        Buffer offsets = scratch.allocate(data.length() + 1, Long.BYTES);
        for (long row = 0; row <= data.length(); row++) {
            offsets.setLong(row, row * data.layout().width());
        }
        return new Strings(wholeWord(data.rows(0), scratch), offsets, Long.BYTES, 0, data.length());
    }

    /// The length of a row of views, or 0 for a null, whose view may hold anything.
    public static long viewLength(Buffer views, Bitmap valid, long row) {
        return Views.length(views, row) & -valid.bit(row);
    }

    /// Where a row starts, which is where the one before it ends.
    public long start(long row) {
        return (width == Integer.BYTES ? offsets.getInt(row) : offsets.getLong(row)) - base;
    }

    /// The bytes in all the rows.
    public long size() {
        return start(rows);
    }

    private static Buffer wholeWord(Buffer bytes, Scope scratch) {
        if (bytes.size() >= Long.BYTES) {
            return bytes;
        }
        Buffer word = scratch.allocate(Long.BYTES);
        word.setLong(0, bytes.paddedLongAt(0));
        return word;
    }

    private static Strings packed(ArrayData data, Scope scratch) {
        Buffer views = data.rows(0);
        Bitmap valid = data.valid();
        Buffer offsets = scratch.allocate(data.length() + 1, Long.BYTES);
        long size = 0;
        for (long row = 0; row < data.length(); row++) {
            offsets.setLong(row, size);
            size += viewLength(views, valid, row);
        }
        offsets.setLong(data.length(), size);
        Room.Full room = Room.of(size, scratch);
        Buffer[] buffers = data.buffers().toArray(Buffer[]::new);
        buffers[0] = views;
        Apart.run(() -> pack(views, buffers, offsets, room));
        return new Strings(room.bytes(), offsets, Long.BYTES, 0, data.length());
    }

    private static void pack(Buffer views, Buffer[] buffers, Buffer offsets, Room.Full room) {
        long rows = views.size() / Views.WIDTH;
        Room.Quick quick = new Room.Quick(room.bytes());
        for (long row = 0; row < rows; row++) {
            while (row < rows - 1 && copy(views, buffers, offsets, row, quick) != Room.TOO_MUCH) {
                row++;
            }
            copy(views, buffers, offsets, row, room);
        }
    }

    /// A short value is read from `buffers[0]`, which is the views, so that there is no branch on the length.
    private static long copy(Buffer views, Buffer[] buffers, Buffer offsets, long row, Room room) {
        long at = offsets.getLong(row);
        long length = offsets.getLong(row + 1) - at;
        long outside = (Views.MAX_INLINE - length) >> (Long.SIZE - 1);
        long pointer = views.getLong(2 * row + 1);
        long from = (pointer >>> Integer.SIZE & outside) | ((row * Views.WIDTH + Integer.BYTES) & ~outside);
        return room.copy(at, buffers[(int) ((pointer + 1) & outside)], from, from + length);
    }
}
