package dev.sagitta.ipc.internal.read;

import dev.sagitta.core.InvalidDataException;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Bitmap;
import dev.sagitta.core.internal.data.Chunks;
import dev.sagitta.core.internal.data.Gather;
import dev.sagitta.core.internal.data.Layout;
import dev.sagitta.core.internal.data.Trim;
import dev.sagitta.core.internal.data.Views;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.GrowingBuffer;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.type.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/// An array that deltas extend. Each version shares the buffers of those before it, which double as they fill, so a
/// stream of many deltas costs time and memory in proportion to its size.
///
/// Unions, run ends, list views and nested dictionaries are copied whole each time.
final class GrowingArray implements AutoCloseable {
    private final DataType type;
    private final Layout layout;
    private final GrowingBuffer validity = new GrowingBuffer();
    private final GrowingBuffer values = new GrowingBuffer();
    private final GrowingBuffer bytes = new GrowingBuffer();
    private final List<GrowingArray> children;
    private final List<Buffer> fullDataBuffers = new ArrayList<>();
    private Scope kept = Scope.lasting();
    private ArrayData whole;

    GrowingArray(DataType type) {
        this.type = type;
        this.layout = Layout.of(type);
        this.children = type.children().stream()
                .map(field -> new GrowingArray(field.type()))
                .toList();
        this.whole = ArrayData.empty(type);
        if (layout.kind() == Layout.Kind.BINARY || layout.kind() == Layout.Kind.LIST) {
            values.append(0, layout.width());
        }
    }

    /// All the rows so far, valid until the next call unless a scope holds them.
    ArrayData append(List<ArrayData> parts) {
        try (Scope scope = Scope.open()) {
            if (growsInPlace()) {
                ArrayData part = new Chunks(type, parts).combine(scope);
                whole = extend(Trim.of(part, scope));
            } else {
                List<ArrayData> all =
                        Stream.concat(Stream.of(whole), parts.stream()).toList();
                ArrayData joined = Gather.concatenate(type, all, scope);
                try (Scope _ = kept) {
                    kept = Scope.lasting();
                    whole = kept.hold(joined);
                }
            }
            return whole;
        }
    }

    @Override
    public void close() {
        kept.close();
        List.of(validity, values, bytes).forEach(GrowingBuffer::close);
        children.forEach(GrowingArray::close);
    }

    private boolean growsInPlace() {
        return switch (layout.kind()) {
            case NULL, LIST_VIEW, SPARSE_UNION, DENSE_UNION, RUN_END -> false;
            default -> !whole.hasDictionary();
        };
    }

    private ArrayData extend(ArrayData part) {
        if (whole.length() + part.length() < 0) {
            throw new InvalidDataException("the deltas have more than " + Long.MAX_VALUE + " entries together");
        }
        long nulls = whole.nullCount() + part.nullCount();
        if (nulls > 0) {
            if (whole.nullCount() == 0) {
                appendBits(validity, 0, Bitmap.ALL_SET, whole.length());
            }
            appendBits(validity, whole.length(), part.valid(), part.length());
        }
        List<Buffer> buffers = buffers(part);
        List<ArrayData> grown = IntStream.range(0, children.size())
                .mapToObj(index -> children.get(index).append(List.of(part.child(index))))
                .toList();
        return new ArrayData(type, whole.length() + part.length(), 0, nulls, validity.written(), buffers, grown, null);
    }

    private List<Buffer> buffers(ArrayData part) {
        switch (layout.kind()) {
            case BITS -> appendBits(values, whole.length(), part.bits(), part.length());
            case FIXED -> values.append(part.rows(0).view());
            case LIST -> appendOffsets(part);
            case BINARY -> {
                appendOffsets(part);
                bytes.append(part.buffer(1).view());
                return List.of(values.written(), bytes.written());
            }
            case VIEW -> {
                appendViews(part);
                return Stream.of(List.of(values.written()), fullDataBuffers, List.of(bytes.written()))
                        .flatMap(List::stream)
                        .toList();
            }
            default -> {
                return List.of();
            }
        }
        return List.of(values.written());
    }

    private void appendOffsets(ArrayData part) {
        long base = values.get(whole.length(), layout.width());
        for (long row = 1; row <= part.length(); row++) {
            values.append(layout.checkOffset(base + part.start(row)), layout.width());
        }
    }

    private void appendViews(ArrayData part) {
        long[] landings = new long[part.buffers().size() - 1];
        for (int index = 0; index < landings.length; index++) {
            Buffer data = part.buffer(1 + index);
            if (bytes.size() + data.size() > Integer.MAX_VALUE) {
                fullDataBuffers.add(bytes.finish(kept));
            }
            landings[index] = Views.pointer(fullDataBuffers.size(), bytes.size());
            bytes.append(data.view());
        }
        Buffer views = part.buffer(0);
        for (long row = 0; row < part.length(); row++) {
            values.append(views.getLong(2 * row), Long.BYTES);
            values.append(
                    Views.length(views, row) > Views.MAX_INLINE
                            ? landings[Views.bufferIndex(views, row)] + Views.pointer(0, Views.position(views, row))
                            : views.getLong(2 * row + 1),
                    Long.BYTES);
        }
    }

    /// Bits that earlier versions use keep their values, so readers of those are not disturbed.
    private static void appendBits(GrowingBuffer target, long at, Bitmap bits, long count) {
        target.appendZeros(Math.ceilDiv(at + count, Long.SIZE) * Long.BYTES - target.size());
        for (long done = 0; done < count; done += Long.SIZE - (at + done) % Long.SIZE) {
            long word = (at + done) / Long.SIZE;
            target.set(word, Long.BYTES, target.get(word, Long.BYTES) | bits.word(done, count) << (at + done));
        }
    }
}
