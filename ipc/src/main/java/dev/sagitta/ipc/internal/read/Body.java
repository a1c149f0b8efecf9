package dev.sagitta.ipc.internal.read;

import dev.sagitta.core.InvalidDataException;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Layout;
import dev.sagitta.core.internal.io.Storage;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.ipc.Compression;
import dev.sagitta.ipc.internal.format.BatchHeader;
import dev.sagitta.ipc.internal.format.WireField;
import java.nio.ByteOrder;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// The buffers of one message: read, decompressed and put in the machine's byte order, but not yet validated.
final class Body {
    private static final long STORED_RAW = -1;

    private final BatchHeader header;
    private final Storage bytes;
    private final boolean swapped;
    private final Map<Long, ArrayData> dictionaries;

    Body(BatchHeader header, Storage bytes, ByteOrder order, Map<Long, ArrayData> dictionaries) {
        this.header = header;
        this.bytes = bytes;
        this.swapped = !order.equals(ByteOrder.nativeOrder());
        this.dictionaries = dictionaries;
    }

    /// The stored size of a buffer.
    long size(int buffer) {
        return header.buffers()[2 * buffer + 1];
    }

    /// The stored size of an array with its children.
    long size(Node node) {
        long total = 0;
        for (int buffer = node.firstBuffer() - (node.layout().hasValidity() ? 1 : 0);
                buffer < node.endBuffer();
                buffer++) {
            total += size(buffer);
        }
        return total;
    }

    ArrayData whole(Node node, Scope scope) {
        List<Layout.Slot> slots = node.layout().slots();
        Buffer[] buffers = new Buffer[node.bufferCount()];
        for (int slot = 0; slot < buffers.length; slot++) {
            Buffer stored = whole(node.firstBuffer() + slot, scope);
            buffers[slot] = slot < slots.size() ? inNativeOrder(stored, slots.get(slot), scope) : stored;
        }
        ArrayData[] children = new ArrayData[node.children().size()];
        for (int child = 0; child < children.length; child++) {
            children[child] = whole(node.children().get(child), scope);
        }
        Buffer validity = hasValidity(node) ? whole(node.validityBuffer(), scope) : null;
        return new ArrayData(
                node.wire().type(),
                node.length(),
                0,
                node.nullCount(),
                validity,
                List.of(buffers),
                List.of(children),
                dictionary(node));
    }

    boolean hasValidity(Node node) {
        return node.nullCount() != 0 && size(node.validityBuffer()) > 0;
    }

    @Nullable
    ArrayData dictionary(Node node) {
        WireField values = node.wire().values();
        if (values == null) {
            return null;
        }
        ArrayData dictionary = dictionaries.get(node.wire().id());
        if (dictionary == null && node.nullCount() != node.length()) {
            throw new InvalidDataException(
                    "its dictionary, number " + node.wire().id() + ", has not been given");
        }
        return dictionary == null ? ArrayData.empty(values.type()) : dictionary;
    }

    /// A range of a buffer that is not compressed.
    Buffer part(int buffer, long from, long length, Scope scope) {
        if (from < 0 || length < 0 || length > size(buffer) - from) {
            throw new InvalidDataException(
                    length + " bytes from " + from + " are needed of a buffer that has " + size(buffer));
        }
        return length == 0 ? Buffer.EMPTY : bytes.fetch(header.buffers()[2 * buffer] + from, length, scope);
    }

    Buffer inNativeOrder(Buffer stored, Layout.Slot slot, Scope scope) {
        return swapped ? ByteSwap.of(stored, slot, scope) : stored;
    }

    private Buffer whole(int buffer, Scope scope) {
        if (header.compression() == Compression.NONE || size(buffer) == 0) {
            return part(buffer, 0, size(buffer), scope);
        }
        try (Scope temporary = Scope.open()) {
            Buffer packed = part(buffer, 0, size(buffer), temporary);
            if (packed.size() < Long.BYTES || packed.longAt(0) < STORED_RAW) {
                throw new InvalidDataException("a compressed buffer does not start with its size");
            }
            long size = packed.longAt(0);
            if (size == 0) {
                return Buffer.EMPTY;
            }
            return size == STORED_RAW
                    ? scope.hold(packed.from(Long.BYTES))
                    : BatchHeader.codec(header.compression()).decompress(packed.from(Long.BYTES), size, scope);
        }
    }
}
