package dev.sagitta.core.internal.data;

import dev.sagitta.core.internal.memory.Buffer;
import java.util.List;

/// The 16-byte views of binary and string view arrays, as two words.
///
/// The first word is the length, then the first four bytes. The second holds the next eight bytes of a value of up
/// to 12, or else the number of a data buffer, then the position in it. Rows here include the array's offset.
public final class Views {
    public static final int WIDTH = 16;
    public static final int MAX_INLINE = 12;

    private Views() {}

    public static int length(Buffer views, long row) {
        return views.getInt(4 * row);
    }

    public static int bufferIndex(Buffer views, long row) {
        return views.getInt(4 * row + 2);
    }

    public static int position(Buffer views, long row) {
        return views.getInt(4 * row + 3);
    }

    /// The second word of a view of a long value.
    public static long pointer(int bufferIndex, long position) {
        return position << Integer.SIZE | bufferIndex;
    }

    /// A row's bytes; `buffers` is the views, then the data buffers.
    public static Buffer bytes(List<Buffer> buffers, long row) {
        Buffer views = buffers.getFirst();
        int length = length(views, row);
        return length <= MAX_INLINE
                ? views.slice(row * WIDTH + Integer.BYTES, length)
                : buffers.get(1 + bufferIndex(views, row)).slice(position(views, row), length);
    }

    /// The bytes in all the data buffers of an array, whether or not a view points at them.
    public static long dataBytes(ArrayData data) {
        long total = 0;
        for (Buffer buffer : data.buffers().subList(1, data.buffers().size())) {
            total += buffer.size();
        }
        return total;
    }
}
