package dev.sagitta.array;

import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Views;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.GrowingBuffer;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.core.internal.values.JavaValues;
import dev.sagitta.type.DataType;
import java.util.ArrayList;
import java.util.List;

/// Builds string and binary views.
final class ViewBuilder extends ArrayBuilder<Array> {
    // Well within the 2 GiB that a view can point into, and cheap to double up to.
    private static final long DATA_BUFFER_BYTES = 16 << 20;

    private final GrowingBuffer views = addBuffer();
    private final List<GrowingBuffer> data = new ArrayList<>();

    ViewBuilder(DataType type) {
        super(type);
    }

    @Override
    void write(Object value) {
        byte[] bytes = JavaValues.toBytes(value, type);
        // With room for the whole view, a failure never leaves half of one.
        views.reserve(Views.WIDTH);
        long second = bytes.length <= Views.MAX_INLINE ? word(bytes, Integer.BYTES, bytes.length) : store(bytes);
        views.append(word(bytes, 0, Math.min(Integer.BYTES, bytes.length)) << Integer.SIZE | bytes.length, Long.BYTES);
        views.append(second, Long.BYTES);
    }

    @Override
    void writeEmpty() {
        views.appendZeros(Views.WIDTH);
    }

    @Override
    void cut(long rows) {
        Buffer written = views.written();
        for (long row = written.size() / Views.WIDTH - 1; row >= rows; row--) {
            if (Views.length(written, row) > Views.MAX_INLINE) {
                data.get(Views.bufferIndex(written, row)).truncate(Views.position(written, row));
            }
        }
        views.truncate(rows * Views.WIDTH);
    }

    @Override
    ArrayData finish(Scope scope) {
        ArrayData withoutData = super.finish(scope);
        List<Buffer> buffers = new ArrayList<>(withoutData.buffers());
        data.forEach(buffer -> buffers.add(buffer.finish(scope)));
        data.clear();
        return ArrayData.of(type, length, withoutData.validity(), buffers, List.of());
    }

    @Override
    void discard() {
        super.discard();
        data.forEach(GrowingBuffer::close);
    }

    /// Appends a long value to the data buffers, and returns the second word of its view.
    private long store(byte[] bytes) {
        if (data.isEmpty() || (data.getLast().size() > 0 && data.getLast().size() + bytes.length > DATA_BUFFER_BYTES)) {
            data.add(new GrowingBuffer());
        }
        GrowingBuffer last = data.getLast();
        last.append(bytes);
        return Views.pointer(data.size() - 1, last.size() - bytes.length);
    }

    private static long word(byte[] bytes, int from, int to) {
        long word = 0;
        for (int i = to - 1; i >= from; i--) {
            word = word << Byte.SIZE | (bytes[i] & 0xFF);
        }
        return word;
    }
}
