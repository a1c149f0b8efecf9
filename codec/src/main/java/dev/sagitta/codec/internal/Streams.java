package dev.sagitta.codec.internal;

import dev.sagitta.core.ArgumentException;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Scope;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.List;
import java.util.Objects;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.brotli.dec.BrotliInputStream;

/// The formats whose libraries work on streams.
enum Streams implements Codec {
    GZIP("gzip", 1032),
    BROTLI("Brotli", Integer.MAX_VALUE);

    private static final int STEP = 1 << 16;

    private final String format;
    private final int greatestRatio;

    Streams(String format, int greatestRatio) {
        this.format = format;
        this.greatestRatio = greatestRatio;
    }

    @Override
    public List<Buffer> compress(Buffer input, Scope scope) {
        if (this == BROTLI) {
            throw new ArgumentException("Brotli can be read, but not written");
        }
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream packer = new GZIPOutputStream(packed, STEP)) {
            of(input).transferTo(packer);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return List.of(scope.copyOf(MemorySegment.ofArray(packed.toByteArray())));
    }

    @Override
    public Buffer decompress(Buffer input, long size, Scope scope) {
        Cursor cursor = new Cursor(input, format);
        Buffer output = cursor.allocate(size, greatestRatio, scope);
        try {
            if (expand(this == GZIP ? new GZIPInputStream(of(input), STEP) : new BrotliInputStream(of(input)), output)
                    != size) {
                throw cursor.wrongSize(size);
            }
        } catch (IOException e) {
            throw cursor.damaged(Objects.requireNonNullElse(e.getMessage(), "it is cut short"));
        }
        return output;
    }

    static InputStream of(Buffer bytes) {
        return new BufferInput(bytes);
    }

    /// Closes the stream, and returns how many bytes it gave, of which it stops soon after too many.
    static long expand(InputStream expanded, Buffer output) throws IOException {
        byte[] step = new byte[STEP];
        long done = 0;
        try (expanded) {
            for (int count = expanded.read(step); count >= 0 && done <= output.size(); count = expanded.read(step)) {
                int fitting = (int) Math.min(count, output.size() - done);
                MemorySegment.copy(step, 0, output.view(), ValueLayout.JAVA_BYTE, done, fitting);
                done += count;
            }
        }
        return done;
    }

    private static final class BufferInput extends InputStream {
        private final Buffer bytes;
        private long position;

        BufferInput(Buffer bytes) {
            this.bytes = bytes;
        }

        @Override
        public int read() {
            return position < bytes.size() ? bytes.getByte(position++) & 0xFF : -1;
        }

        @Override
        public int read(byte[] target, int offset, int length) {
            int count = (int) Math.min(length, bytes.size() - position);
            MemorySegment.copy(bytes.view(), ValueLayout.JAVA_BYTE, position, target, offset, count);
            position += count;
            return count == 0 && length > 0 ? -1 : count;
        }
    }
}
