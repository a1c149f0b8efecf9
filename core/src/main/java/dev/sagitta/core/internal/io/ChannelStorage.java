package dev.sagitta.core.internal.io;

import dev.sagitta.core.InvalidDataException;
import dev.sagitta.core.internal.memory.Content;
import dev.sagitta.core.internal.memory.OpenFiles;
import dev.sagitta.core.internal.memory.Scope;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.channels.Channel;
import java.nio.channels.FileChannel;
import java.nio.channels.SeekableByteChannel;

/// Positional reads from a channel, whose size is taken once.
final class ChannelStorage extends Storage {
    private final SeekableByteChannel channel;

    ChannelStorage(SeekableByteChannel channel, Content owner) throws IOException {
        super(channel.size(), owner);
        this.channel = channel;
    }

    /// A token that keeps a channel open for reading while it is held.
    static Content closing(Channel channel, Scope scope) {
        return OpenFiles.adopt(() -> close(channel), scope);
    }

    static void close(Channel input) {
        try {
            input.close();
        } catch (IOException _) {
            // Nothing is lost when an input fails to close.
        }
    }

    @Override
    public void read(long position, MemorySegment target) {
        ByteBuffer bytes = target.asByteBuffer();
        try {
            while (bytes.hasRemaining()) {
                if (readSome(bytes, position + bytes.position()) < 0) {
                    throw new InvalidDataException(
                            "the file shrank from " + size() + " to " + channel.size() + " bytes while it was read");
                }
            }
        } catch (IOException e) {
            throw IoFailures.reading(e);
        }
    }

    private int readSome(ByteBuffer bytes, long position) throws IOException {
        if (channel instanceof FileChannel file) {
            return file.read(bytes, position);
        }
        synchronized (this) {
            return channel.position(position).read(bytes);
        }
    }
}
