package dev.sagitta.compute.internal.text;

import dev.sagitta.compute.internal.elementwise.Work;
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
    private static final int BLOCK = Strings.BLOCK;

    private final DataType type;
    private final Layout layout;
    private final int width;
    private final Scope scratch;
    private Buffer bytes;
    private Buffer offsets;
    private long size;
    private long count;

    /// It grows past the values and bytes that are expected.
    StringsWriter(DataType type, long values, long expectedBytes, Scope scratch) {
        this.type = type;
        this.scratch = scratch;
        layout = Layout.of(type);
        width = layout.kind() == Layout.Kind.BINARY ? layout.width() : Long.BYTES;
        bytes = scratch.allocate(expectedBytes + 2 * BLOCK);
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

    /// All the bytes, with room for `more` after [#size] and a block to spare. Follow it with [#setSize].
    Buffer reserve(long more) {
        if (more > bytes.size() - BLOCK - size) {
            checkSize(size);
            bytes = larger(bytes, size, size + more + BLOCK);
        }
        return bytes;
    }

    void setSize(long newSize) {
        size = newSize;
    }

    void append(Buffer source, long from, long to) {
        long length = to - from;
        Buffer room = reserve(length);
        if (length <= BLOCK && from <= source.size() - BLOCK) {
            source.copyShort(from, room, size, BLOCK);
        } else {
            source.copyTo(from, room, size, length);
        }
        size += length;
    }

    void append(Snippet text) {
        Buffer room = reserve(text.length());
        if (text.length() <= Long.BYTES) {
            room.setLongAt(size, text.word());
        } else {
            room.setBytes(size, text.bytes());
        }
        size += text.length();
    }

    void append(Snippet text, long times) {
        if (text.length() == 1 && times <= BLOCK) {
            Buffer room = reserve(times);
            for (int done = 0; done < BLOCK; done += Long.BYTES) {
                room.setLongAt(size + done, text.word() * 0x0101010101010101L);
            }
            size += times;
        } else if (times > 0) {
            append(text);
            repeat(text.length(), times);
        }
    }

    /// Makes the last `length` bytes stand there `times` times in all, which is at least once.
    void repeat(long length, long times) {
        long first = size - length;
        long end = first + (length > (Long.MAX_VALUE >> 2) / times ? Long.MAX_VALUE >> 2 : length * times);
        checkSize(end);
        reserve(end - size);
        while (size < end) {
            append(bytes, first, first + Math.min(size - first, end - size));
        }
    }

    void endValue() {
        if ((count + 1) * width == offsets.size()) {
            offsets = larger(offsets, offsets.size(), 0);
        }
        count++;
        if (width == Integer.BYTES) {
            offsets.setInt(count, (int) size);
        } else {
            offsets.setLong(count, size);
        }
    }

    /// Ends all the values at once, when their bytes were written where those of `text` are.
    void endValuesAs(Strings text) {
        Trim.rebase(text.offsets(), width, text.base(), offsets);
        count = text.rows();
        size = text.size();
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
        checkSize(size);
        if (layout.kind() == Layout.Kind.VIEW) {
            return ArrayData.of(type, count, validity, views(owner), List.of());
        }
        Buffer data = fitted(bytes, size, owner);
        return layout.kind() == Layout.Kind.FIXED
                ? ArrayData.of(type, count, validity, data)
                : ArrayData.of(type, count, validity, fitted(offsets, (count + 1) * width, owner), data);
    }

    private void checkSize(long total) {
        if (layout.kind() == Layout.Kind.BINARY) {
            layout.checkOffset(total);
        }
    }

    /// The views, then the bytes in as many buffers as their 32-bit positions need.
    private List<Buffer> views(Scope owner) {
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
                buffers.add(fitted(bytes.from(first), used - first, owner));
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
            buffers.add(fitted(bytes.from(first), used - first, owner));
        }
        return buffers;
    }

    private Buffer larger(Buffer old, long used, long needed) {
        Buffer larger = scratch.allocate(Math.max(needed, 2 * old.size()));
        old.copyTo(0, larger, 0, used);
        return larger;
    }

    /// The bytes that were used, copied if too much would be kept for nothing.
    private static Buffer fitted(Buffer room, long used, Scope owner) {
        Buffer part = room.slice(0, used);
        return room.size() - used <= used / 4 ? owner.hold(part) : owner.copyOf(part.view());
    }
}
