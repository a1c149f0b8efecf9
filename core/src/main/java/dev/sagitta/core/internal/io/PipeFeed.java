package dev.sagitta.core.internal.io;

import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Content;
import dev.sagitta.core.internal.memory.Scope;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;

/// A feed from a pipe, socket or stream, whose size is not known until it ends.
class PipeFeed extends Feed {
    private static final int STEP = 1 << 16;
    private static final int LARGEST_READ = 1 << 30;
    // A declared size is believed this far, and then only in proportion to the bytes that did arrive.
    private static final long BELIEVED = 32 << 20;
    private static final int GROWTH = 16;

    private final Reader reader;
    private ByteBuffer peeked = ByteBuffer.allocate(0);

    @FunctionalInterface
    interface Reader {
        int read(ByteBuffer target) throws IOException;
    }

    PipeFeed(Reader reader, Content owner) {
        super(owner);
        this.reader = reader;
    }

    /// The JDK's own adapter would close the caller's stream on an interrupt.
    static PipeFeed from(InputStream stream) {
        byte[] step = new byte[STEP];
        return new PipeFeed(
                target -> {
                    int count = stream.read(step, 0, Math.min(STEP, target.remaining()));
                    target.put(step, 0, Math.max(count, 0));
                    return count;
                },
                Buffer.EMPTY);
    }

    @Override
    public boolean isShared() {
        return true;
    }

    @Override
    public byte[] peek(int length) {
        byte[] bytes = bytes(length);
        position -= bytes.length;
        peeked = ByteBuffer.allocate(bytes.length + peeked.remaining())
                .put(bytes)
                .put(peeked)
                .flip();
        return bytes;
    }

    @Override
    public byte[] bytes(int length) {
        byte[] bytes = new byte[Math.min(length, STEP)];
        int size = fill(ByteBuffer.wrap(bytes));
        while (size == bytes.length && size < length) {
            bytes = Arrays.copyOf(bytes, (int) Math.min(length, 2L * size));
            size += fill(ByteBuffer.wrap(bytes, size, bytes.length - size));
        }
        return size == bytes.length ? bytes : Arrays.copyOf(bytes, size);
    }

    @Override
    public Storage take(long length, Scope scope) {
        try (Scope outgrown = Scope.open()) {
            Buffer memory = outgrown.allocate(Math.min(length, BELIEVED));
            long size = fill(memory);
            while (size == memory.size() && size < length) {
                Buffer larger = outgrown.allocate(Math.min(length, size * GROWTH));
                memory.copyTo(0, larger, 0, size);
                memory = larger;
                size += fill(memory.from(size));
            }
            return Storage.of(scope.hold(memory.slice(0, size)));
        }
    }

    @Override
    public Storage rest(Scope scope) {
        byte[] start = bytes((int) BELIEVED / 4);
        if (start.length < BELIEVED / 4) {
            return Storage.of(start);
        }
        try {
            FileChannel spool = FileChannel.open(
                    Files.createTempFile("sagitta-", ".tmp"),
                    StandardOpenOption.READ,
                    StandardOpenOption.WRITE,
                    StandardOpenOption.DELETE_ON_CLOSE);
            Content owner = ChannelStorage.closing(spool, scope);
            for (ByteBuffer piece = ByteBuffer.wrap(start); piece.hasRemaining(); fill(piece.clear()), piece.flip()) {
                while (piece.hasRemaining()) {
                    spool.write(piece);
                }
            }
            return new ChannelStorage(spool, owner);
        } catch (IOException e) {
            throw IoFailures.writing(e).at("its temporary copy in " + System.getProperty("java.io.tmpdir"));
        }
    }

    final int peekedBytes() {
        return peeked.remaining();
    }

    private long fill(Buffer target) {
        long size = 0;
        for (int count = LARGEST_READ; count == LARGEST_READ; size += count) {
            Buffer part = target.slice(size, Math.min(LARGEST_READ, target.size() - size));
            count = fill(part.view().asByteBuffer());
        }
        return size;
    }

    private int fill(ByteBuffer target) {
        int start = target.position();
        while (peeked.hasRemaining() && target.hasRemaining()) {
            target.put(peeked.get());
        }
        try {
            for (int count = 0; count >= 0 && target.hasRemaining(); ) {
                count = reader.read(target);
            }
        } catch (IOException e) {
            throw IoFailures.reading(e);
        }
        position += target.position() - start;
        return target.position() - start;
    }
}
