package dev.sagitta.compute.internal.text;

import dev.sagitta.compute.internal.elementwise.Work;
import dev.sagitta.compute.internal.run.Apart;
import dev.sagitta.compute.internal.text.scan.Room;
import dev.sagitta.compute.internal.text.scan.Strings;
import dev.sagitta.core.ValueException;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Bitmap;
import dev.sagitta.core.internal.data.Layout;
import dev.sagitta.core.internal.data.Trim;
import dev.sagitta.core.internal.data.Views;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.type.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// Builds a piece of strings or binaries of any layout, a value at a time.
final class StringsWriter {
    // A result that is larger than this is measured before it gets its room.
    static final long MOST_EXPECTED = 1 << 28;

    // The JIT compiles a loop well only after many calls, so each call does few rows.
    private static final int STRIDE = 1024;
    // If the quick loop stops within so many rows, long writes are common, and the other loop does a whole stride.
    private static final int FEW_ROWS = 16;

    private final DataType type;
    private final Layout layout;
    private final int width;
    private final Scope scratch;
    private Room.Full room;
    private Buffer offsets;
    private long size;
    private long count;
    // Where the last row that a loop tried would end.
    private long reached;

    /// Only [#add] may go past `values`.
    StringsWriter(DataType type, long values, Scope scratch) {
        this.type = type;
        this.scratch = scratch;
        layout = Layout.of(type);
        width = layout.kind() == Layout.Kind.BINARY ? layout.width() : Long.BYTES;
        room = Room.of(0, scratch);
        offsets = scratch.allocate(values + 1, width);
        offsets.set(0, width, 0);
    }

    DataType type() {
        return type;
    }

    /// The values that were ended.
    long count() {
        return count;
    }

    /// The bytes so far.
    long size() {
        return size;
    }

    /// The width of an offset.
    int width() {
        return width;
    }

    Buffer bytes() {
        return room.bytes();
    }

    /// Writes the rows of `text`, each as one value. That of a null is empty.
    void edit(Strings text, Bitmap valid, Edit edit) {
        // A null of fixed size takes as many bytes as any value.
        Bitmap written = layout.kind() == Layout.Kind.FIXED ? Bitmap.ALL_SET : valid;
        run(text.rows(), edit.getClass(), (loop, from, to) -> loop.edit(text, written, edit, from, to, this));
    }

    void write(long rows, Bitmap valid, Edit.ByRow edit) {
        run(rows, edit.getClass(), (loop, from, to) -> loop.write(valid, edit, from, to, this));
    }

    /// Adds one value, whose bytes were reserved.
    void add(Buffer source, long from, long to) {
        size = room.copy(size, source, from, to);
        if (++count * width == offsets.size()) {
            offsets = copied(offsets, offsets.size(), scratch.allocate(2 * offsets.size()));
        }
        if (width == Integer.BYTES) {
            offsets.setInt(count, (int) size);
        } else {
            offsets.setLong(count, size);
        }
    }

    /// Where a loop stores the ends of so many more values.
    Buffer nextEnds(long values) {
        return offsets.slice((count + 1) * width, values * width);
    }

    /// Counts values whose ends were stored.
    void addValues(long added) {
        count += added;
        size = offsets.getSigned(count, width);
    }

    /// Makes room for a guess at the bytes to come, which saves copies.
    void expect(long more) {
        expect(more, 0);
    }

    /// As [#expect], where `least` bytes are sure to come. If those cannot fit, they are refused at once.
    void expect(long more, double least) {
        reserve(Math.max((long) Math.min(least, (double) Room.TOO_MUCH), Math.min(more, MOST_EXPECTED - size)));
    }

    /// The bytes from [#size] on, with room for `more` and a block to spare.
    Buffer reserve(long more) {
        if (!room.holds(size + more)) {
            long most = width == Integer.BYTES ? Integer.MAX_VALUE : Long.MAX_VALUE;
            if (size + more > most) {
                layout.checkOffset(size + more);
            }
            // No more than the offsets can count, so that no loop stores one that wraps.
            Room larger = Room.of(Math.clamp(2 * room.bytes().size(), size + more, most), scratch);
            room = new Room.Full(copied(room.bytes(), size, larger.bytes()));
        }
        return room.bytes().from(size);
    }

    /// Adds a value for each row of `text`, when their bytes were written as those of `text` lie.
    void addValuesAs(Strings text) {
        Trim.rebase(text.offsets(), width, text.base() - size, offsets.from(count * width));
        count += text.rows();
        size += text.size();
    }

    /// The result of a body that ends one value for each row. A failure names the row that was being written.
    ArrayData writeRows(Work work, Runnable body, Supplier<@Nullable Buffer> validity) {
        try {
            body.run();
        } catch (ValueException e) {
            throw work.failure(count, e.getMessage());
        }
        return finish(validity.get(), work.scope());
    }

    /// The values, in memory that `owner` holds.
    ArrayData finish(@Nullable Buffer validity, Scope owner) {
        if (layout.kind() == Layout.Kind.VIEW) {
            return ArrayData.of(type, count, validity, views(owner), List.of());
        }
        Buffer data = owner.fitted(room.bytes(), size);
        return layout.kind() == Layout.Kind.FIXED
                ? ArrayData.of(type, count, validity, data)
                : ArrayData.of(type, count, validity, owner.fitted(offsets, (count + 1) * width), data);
    }

    @FunctionalInterface
    private interface Stride {
        long run(EditRows loop, long from, long to);
    }

    private void run(long rows, Class<?> edit, Stride stride) {
        EditRows quick = EditRows.LOOP.of(new EditRows.Spec(edit, true));
        EditRows full = EditRows.LOOP.of(new EditRows.Spec(edit, false));
        for (long first = count; count - first < rows; ) {
            long from = count - first;
            long to = Math.min(rows, from + STRIDE);
            Apart.run(() -> reached = stride.run(quick, from, to));
            long stop = count - first;
            if (stop < to) {
                Apart.run(() -> reached = stride.run(full, stop, stop - from < FEW_ROWS ? to : stop + 1));
            }

            reserve(reached - size);
        }
    }

    /// The views, then the bytes in as many buffers as their 32-bit positions need.
    private List<Buffer> views(Scope owner) {
        Buffer bytes = room.bytes();
        Buffer views = owner.allocate(count, Views.WIDTH);
        List<Buffer> buffers = new ArrayList<>(List.of(views));
        long first = 0;
        long used = 0;
        for (long row = 0; row < count; row++) {
            long start = offsets.getLong(row);
            long length = offsets.getLong(row + 1) - start;
            if (start + length - first > Integer.MAX_VALUE) {
                if (length > Integer.MAX_VALUE) {
                    throw new ValueException("a view holds at most " + Integer.MAX_VALUE + " bytes; use a large type");
                }
                buffers.add(owner.fitted(bytes.from(first), used - first));
                first = start;
                used = start;
            }
            long head = bytes.longAt(start) & Bitmap.lowBits(length * Byte.SIZE);
            long tail = bytes.longAt(start + Integer.BYTES) & Bitmap.lowBits(Math.max(0, length - 4) * Byte.SIZE);
            boolean inline = length <= Views.MAX_INLINE;
            views.setLong(2 * row, head << Integer.SIZE | length);
            views.setLong(2 * row + 1, inline ? tail : Views.pointer(buffers.size() - 1, start - first));
            used = inline ? used : start + length;
        }
        if (used > first) {
            buffers.add(owner.fitted(bytes.from(first), used - first));
        }
        return buffers;
    }

    private static Buffer copied(Buffer old, long used, Buffer larger) {
        old.copyTo(0, larger, 0, used);
        return larger;
    }
}
