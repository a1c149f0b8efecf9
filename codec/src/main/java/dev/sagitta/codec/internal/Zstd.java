package dev.sagitta.codec.internal;

import dev.sagitta.core.internal.loop.Parallel;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Scope;
import io.airlift.compress.v3.zstd.ZstdCompressor;
import io.airlift.compress.v3.zstd.ZstdDecompressor;
import io.airlift.compress.v3.zstd.ZstdInputStream;
import io.airlift.compress.v3.zstd.ZstdNativeCompressor;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/// Zstandard. A large buffer is written as several frames, which threads can share and every decoder joins.
final class Zstd implements Codec {
    static final Zstd INSTANCE = new Zstd();

    private static final long MAGIC = 0xFD2FB528L;
    private static final int LEVEL = 1;
    private static final int FRAME = 4 << 20;
    private static final int LARGEST_BLOCK = 128 << 10;
    private static final int RAW_BLOCK = 0;
    private static final int REPEATED_BYTE_BLOCK = 1;
    private static final long UNKNOWN = -1;

    /// `size` is what the header states, and `most` what the blocks could give.
    private record Frame(Buffer bytes, long size, long most) {}

    @Override
    public List<Buffer> compress(Buffer input, Scope scope) {
        return Parallel.map(Parallel.pieceCount(input.size(), FRAME), index -> {
            long from = (long) index * FRAME;
            Buffer part = input.slice(from, Math.min(FRAME, input.size() - from));
            // The Java compressor, for platforms without the library, has only its default level.
            ZstdCompressor compressor =
                    ZstdNativeCompressor.isEnabled() ? ZstdCompressor.create(LEVEL) : ZstdCompressor.create();
            Buffer output = scope.allocate(compressor.maxCompressedLength((int) part.size()));
            return output.slice(0, compressor.compress(part.view(), output.view()));
        });
    }

    @Override
    public Buffer decompress(Buffer input, long size, Scope scope) {
        Cursor cursor = new Cursor(input, "Zstandard");
        List<Frame> frames = new ArrayList<>();
        List<Long> starts = new ArrayList<>();
        long most = 0;
        boolean stated = true;
        // Some writers count their padding as part of the buffer.
        while ((stated ? most < size : input.size() - cursor.position() >= Long.BYTES) && cursor.startsFrame(MAGIC)) {
            Frame frame = frame(input, cursor);
            frames.add(frame);
            starts.add(most);
            stated &= frame.size != UNKNOWN;
            most += frame.size == UNKNOWN ? frame.most : frame.size;
        }
        if (stated ? most != size : most < size) {
            throw cursor.wrongSize(size);
        }
        Buffer output = scope.allocate(size);
        if (stated) {
            Parallel.forEach(frames.size(), index -> {
                Frame frame = frames.get(index);
                expand(frame.bytes, output.slice(starts.get(index), frame.size), cursor);
            });
        } else {
            expand(input.slice(0, cursor.position()), output, cursor);
        }
        return output;
    }

    private static Frame frame(Buffer input, Cursor cursor) {
        long start = cursor.position() - Integer.BYTES;
        int flags = (int) cursor.unsigned(1);
        boolean singleSegment = (flags & 0x20) != 0;
        cursor.take((singleSegment ? 0 : 1) + (1L << (flags & 3)) / 2);
        int sizeBytes = flags >> 6 == 0 && !singleSegment ? 0 : 1 << (flags >> 6);
        long size = sizeBytes == 0 ? UNKNOWN : cursor.unsigned(sizeBytes) + (sizeBytes == 2 ? 256 : 0);
        long most = 0;
        for (boolean last = false; !last; ) {
            long header = cursor.unsigned(3);
            long kind = header >> 1 & 3;
            last = (header & 1) != 0;
            cursor.take(kind == REPEATED_BYTE_BLOCK ? 1 : header >> 3);
            most += kind == RAW_BLOCK || kind == REPEATED_BYTE_BLOCK
                    ? Math.min(header >> 3, LARGEST_BLOCK)
                    : LARGEST_BLOCK;
        }
        cursor.take((flags & 0x04) == 0 ? 0 : Integer.BYTES);
        if (size < UNKNOWN || size > most) {
            throw cursor.wrongSize(size);
        }
        return new Frame(input.slice(start, cursor.position() - start), size, most);
    }

    private static void expand(Buffer input, Buffer output, Cursor cursor) {
        long size;
        try {
            size = Math.max(input.size(), output.size()) <= Integer.MAX_VALUE
                    ? ZstdDecompressor.create().decompress(input.view(), output.view())
                    : expandStreaming(input, output);
        } catch (IOException | RuntimeException e) {
            throw cursor.damaged(Objects.requireNonNullElse(e.getMessage(), "it is malformed"));
        }
        if (size != output.size()) {
            throw cursor.wrongSize(output.size());
        }
    }

    /// The library's one-shot calls count in `int`.
    static long expandStreaming(Buffer input, Buffer output) throws IOException {
        return Streams.expand(ZstdInputStream.create(Streams.of(input)), output);
    }
}
