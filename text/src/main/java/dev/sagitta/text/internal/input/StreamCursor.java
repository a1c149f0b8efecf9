package dev.sagitta.text.internal.input;

import dev.sagitta.core.InvalidDataException;
import dev.sagitta.core.internal.loop.Task;
import java.io.InputStream;
import java.util.Arrays;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/// Reads a stream on the calling thread, and holds the bytes that were seen but not yet taken.
final class StreamCursor implements Cursor {
    private final InputStream stream;
    private byte[] held = new byte[0];
    private long start;
    private int size;

    StreamCursor(InputStream stream) {
        this.stream = stream;
    }

    @Override
    public byte[] peek(long from, int length) {
        fillTo(from + length);
        return Arrays.copyOfRange(
                held, (int) Math.min(from - start, size), (int) Math.min(from + length - start, size));
    }

    @Override
    public long end() {
        return start + size;
    }

    @Override
    public <T> Task<T> take(long from, long to, boolean last, Function<Block, T> use) {
        dropTo(from);
        fillTo(to);
        if (start + size < to) {
            throw new InvalidDataException("the file shrank while it was read");
        }
        Block block = Block.of(from, held, 0, (int) (to - from), last);
        dropTo(to);
        return new Task<>() {
            private boolean used;

            @Override
            public @Nullable T next() {
                boolean first = !used;
                used = true;
                return first ? use.apply(block) : null;
            }

            @Override
            public void close() {
                if (!used) {
                    block.close();
                }
            }
        };
    }

    @Override
    public boolean isReady() {
        return false;
    }

    private void fillTo(long end) {
        int wanted = (int) (end - start);
        if (wanted > held.length) {
            held = Arrays.copyOf(held, wanted + wanted / 4);
        }
        if (wanted > size) {
            size += Input.reading(() -> stream.readNBytes(held, size, wanted - size));
        }
    }

    private void dropTo(long position) {
        long count = position - start;
        if (count > size) {
            Input.reading(() -> {
                stream.skipNBytes(count - size);
                return stream;
            });
        }
        int kept = (int) Math.max(0, size - count);
        System.arraycopy(held, size - kept, held, 0, kept);
        start = position;
        size = kept;
    }
}
