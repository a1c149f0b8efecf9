package dev.sagitta.ipc.internal.write;

import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Layout;
import dev.sagitta.core.internal.data.Trim;
import dev.sagitta.core.internal.io.Sink;
import dev.sagitta.core.internal.loop.Parallel;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.ipc.Compression;
import dev.sagitta.ipc.internal.format.BatchHeader;
import dev.sagitta.ipc.internal.format.Footer;
import dev.sagitta.ipc.internal.format.Framing;
import dev.sagitta.ipc.internal.format.Message;
import dev.sagitta.type.Metadata;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;

/// A batch or dictionary that is trimmed, compressed and ready to write. Any thread may make one.
final class EncodedBatch implements AutoCloseable {
    private static final int CACHE_LINE = 64;
    private static final long PARALLEL_BYTES = 256 << 10;
    // Below this, padding every buffer to a cache line would cost more room than it is worth.
    private static final long ALIGNED_BYTES_PER_BUFFER = 1 << 10;

    private final Scope scope = Scope.open();
    private final List<ArrayData> arrays = new ArrayList<>();
    private final List<Buffer> buffers = new ArrayList<>();
    private List<List<Buffer>> stored = List.of();
    private int alignment = Long.BYTES;
    private long bodyLength;
    private ByteBuffer metadata = ByteBuffer.allocate(0);

    private EncodedBatch() {}

    /// `columns` must stay held until this is written. `header` wraps the layout as a batch or a dictionary.
    static EncodedBatch of(
            long rows,
            List<ArrayData> columns,
            Compression compression,
            Function<BatchHeader, Message.Header> header,
            Metadata custom) {
        EncodedBatch batch = new EncodedBatch();
        try {
            for (ArrayData column : columns) {
                batch.add(Trim.of(column, batch.scope));
            }
            batch.store(compression);
            BatchHeader layout = batch.layOut(rows, compression);
            batch.metadata =
                    Message.of(header.apply(layout), batch.bodyLength, custom).encode();
            return batch;
        } catch (RuntimeException | Error e) {
            batch.close();
            throw e;
        }
    }

    /// Writes a message's prefix and metadata, padded so that what follows is aligned. Returns the bytes written.
    static int writeHead(Sink sink, ByteBuffer metadata, int alignment) {
        int size = metadata.remaining();
        int padding = (int) padding(sink.position() + Long.BYTES + size, alignment);
        sink.write(Framing.prefix(size + padding));
        sink.write(metadata);
        sink.pad(padding);
        return Long.BYTES + size + padding;
    }

    Footer.Block writeTo(Sink sink) {
        var block = new Footer.Block(sink.position(), writeHead(sink, metadata, alignment), bodyLength);
        for (List<Buffer> parts : stored) {
            for (Buffer part : parts) {
                sink.write(part);
            }
            sink.pad(padding(sink.position(), alignment));
        }
        return block;
    }

    @Override
    public void close() {
        scope.close();
    }

    private void add(ArrayData array) {
        arrays.add(array);
        if (array.layout().hasValidity()) {
            buffers.add(Objects.requireNonNullElse(array.validity(), Buffer.EMPTY));
        }
        buffers.addAll(array.buffers());
        for (ArrayData child : array.children()) {
            add(child);
        }
    }

    private void store(Compression compression) {
        long bytes = 0;
        for (Buffer buffer : buffers) {
            bytes += buffer.size();
        }
        if (compression != Compression.NONE && bytes > PARALLEL_BYTES) {
            stored = Parallel.map(buffers.size(), index -> compress(buffers.get(index), compression));
            return;
        }
        stored = new ArrayList<>(buffers.size());
        for (Buffer buffer : buffers) {
            stored.add(compression == Compression.NONE ? List.of(buffer) : compress(buffer, compression));
        }
        if (compression == Compression.NONE && bytes > ALIGNED_BYTES_PER_BUFFER * buffers.size()) {
            alignment = CACHE_LINE;
        }
    }

    /// Bytes that do not shrink still go in a frame, since not every reader knows the mark for raw ones.
    private List<Buffer> compress(Buffer buffer, Compression compression) {
        if (buffer.size() == 0) {
            return List.of();
        }
        List<Buffer> parts = new ArrayList<>(List.of(scope.allocate(Long.BYTES)));
        parts.getFirst().setLong(0, buffer.size());
        parts.addAll(BatchHeader.codec(compression).compress(buffer, scope));
        return parts;
    }

    private BatchHeader layOut(long rows, Compression compression) {
        long[] nodes = new long[2 * arrays.size()];
        long[] counts = new long[arrays.size()];
        int views = 0;
        for (int i = 0; i < arrays.size(); i++) {
            ArrayData array = arrays.get(i);
            nodes[2 * i] = array.length();
            nodes[2 * i + 1] = array.layout().kind() == Layout.Kind.NULL ? array.length() : array.nullCount();
            if (array.layout().kind() == Layout.Kind.VIEW) {
                counts[views++] = array.buffers().size() - 1L;
            }
        }
        long[] ranges = new long[2 * stored.size()];
        for (int i = 0; i < stored.size(); i++) {
            ranges[2 * i] = bodyLength;
            for (Buffer part : stored.get(i)) {
                ranges[2 * i + 1] += part.size();
            }
            bodyLength += ranges[2 * i + 1] + padding(ranges[2 * i + 1], alignment);
        }
        return new BatchHeader(rows, nodes, ranges, Arrays.copyOf(counts, views), compression);
    }

    private static long padding(long position, int alignment) {
        return Math.floorMod(-position, alignment);
    }
}
