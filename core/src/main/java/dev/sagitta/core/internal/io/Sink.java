package dev.sagitta.core.internal.io;

import dev.sagitta.core.ArgumentException;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Scope;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.channels.Channel;
import java.nio.channels.FileChannel;
import java.nio.channels.SelectableChannel;
import java.nio.channels.WritableByteChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/// Where a writer's bytes go, in order and from one thread. It ends with [#commit] or [#discard].
public final class Sink {
    private static final int STAGE = 1 << 16;
    private static final int STEP = STAGE / 2;
    private static final int LARGEST_WRITE = 1 << 30;

    private final Target target;
    private final Scope scope = Scope.lasting();
    // Joins small writes. Large ones go out from where they are.
    private Buffer stage = Buffer.EMPTY;
    private long staged;
    private long position;

    interface Target {
        /// Writes at least some of the bytes.
        void write(ByteBuffer bytes) throws IOException;

        default void flush() throws IOException {}

        default void commit() throws IOException {}

        default void discard() throws IOException {}
    }

    private Sink(Target target) {
        this.target = target;
    }

    /// A file that replaces `path` on commit. A pipe or device is written directly.
    public static Sink to(Path path) {
        try {
            Path file = Replacement.regularFileAt(path);
            return new Sink(file == null ? direct(path) : Replacement.of(file));
        } catch (IOException e) {
            throw IoFailures.writing(e);
        }
    }

    /// A caller's channel, which is never closed.
    public static Sink to(WritableByteChannel channel) {
        requireBlocking(channel);
        return new Sink(channel::write);
    }

    /// A caller's stream, which is flushed but never closed.
    public static Sink to(OutputStream stream) {
        byte[] step = new byte[STEP];
        return new Sink(new Target() {
            @Override
            public void write(ByteBuffer bytes) throws IOException {
                int count = Math.min(STEP, bytes.remaining());
                bytes.get(step, 0, count);
                stream.write(step, 0, count);
            }

            @Override
            public void flush() throws IOException {
                stream.flush();
                if (stream instanceof PrintStream printer && printer.checkError()) {
                    throw new IOException("the stream reported an error");
                }
            }
        });
    }

    static void requireBlocking(Channel channel) {
        if (channel instanceof SelectableChannel selectable && !selectable.isBlocking()) {
            throw new ArgumentException("the channel must be in blocking mode");
        }
    }

    private static Target direct(Path path) throws IOException {
        // Appending respects a shell's ">>" behind /dev/stdout.
        FileChannel channel = FileChannel.open(path, StandardOpenOption.APPEND);
        return new Target() {
            @Override
            public void write(ByteBuffer bytes) throws IOException {
                channel.write(bytes);
            }

            @Override
            public void commit() throws IOException {
                channel.close();
            }

            @Override
            public void discard() throws IOException {
                channel.close();
            }
        };
    }

    public long position() {
        return position;
    }

    /// Whether a reader may see bytes before the commit.
    public boolean isLive() {
        return !(target instanceof Replacement);
    }

    public void write(Buffer bytes) {
        if (bytes.size() <= STEP) {
            bytes.copyTo(0, reserve(bytes.size()), 0, bytes.size());
        } else {
            emptyStage();
            position += bytes.size();
            send(bytes);
        }
    }

    public void write(ByteBuffer bytes) {
        MemorySegment all = MemorySegment.ofBuffer(bytes);
        for (long done = 0; done < all.byteSize(); done += STEP) {
            long count = Math.min(STEP, all.byteSize() - done);
            MemorySegment.copy(all, done, reserve(count).view(), 0, count);
        }
    }

    /// Writes a few zero bytes.
    public void pad(long count) {
        if (count > 0) {
            reserve(count).zeroed();
        }
    }

    /// Passes on what has been written, if anyone can be waiting for it.
    public void flush() {
        if (isLive()) {
            emptyStage();
            try {
                target.flush();
            } catch (IOException e) {
                throw IoFailures.writing(e);
            }
        }
    }

    public void commit() {
        emptyStage();
        try {
            target.flush();
            target.commit();
            scope.close();
        } catch (IOException e) {
            throw IoFailures.writing(e);
        }
    }

    /// Leaves a file as it was. What went to a pipe, channel or stream cannot be taken back.
    public void discard() {
        try (scope) {
            target.discard();
        } catch (IOException e) {
            throw IoFailures.writing(e);
        }
    }

    private Buffer reserve(long count) {
        if (stage.size() == 0) {
            stage = scope.allocate(STAGE);
        } else if (count > STAGE - staged) {
            emptyStage();
        }
        staged += count;
        position += count;
        return stage.slice(staged - count, count);
    }

    private void emptyStage() {
        Buffer waiting = stage.slice(0, staged);
        staged = 0;
        send(waiting);
    }

    private void send(Buffer bytes) {
        try {
            for (long done = 0; done < bytes.size(); done += LARGEST_WRITE) {
                ByteBuffer part = bytes.slice(done, Math.min(LARGEST_WRITE, bytes.size() - done))
                        .view()
                        .asByteBuffer();
                while (part.hasRemaining()) {
                    target.write(part);
                }
            }
        } catch (IOException e) {
            throw IoFailures.writing(e);
        }
    }
}
