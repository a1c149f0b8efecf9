package dev.sagitta.core.internal.io;

import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Content;
import dev.sagitta.core.internal.memory.Scope;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.ReadableByteChannel;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;

/// Bytes that are read once, in order, and never further than asked. It is valid while a [Scope] holds it.
public abstract class Feed implements Content {
    private final Content owner;
    long position;

    Feed(Content owner) {
        this.owner = owner;
    }

    /// A file, pipe or device, which stays open while it is held.
    public static Feed open(Path path, Scope scope) {
        try {
            BasicFileAttributes kind = Files.readAttributes(path, BasicFileAttributes.class);
            if (kind.isDirectory()) {
                throw new IOException("it is a folder, not a file");
            }
            SeekableByteChannel channel = Files.newByteChannel(path);
            Content owner = ChannelStorage.closing(channel, scope);
            return kind.isRegularFile()
                    ? of(new ChannelStorage(channel, owner))
                    : new PipeFeed(channel::read, owner) {
                        @Override
                        public boolean isShared() {
                            return false;
                        }
                    };
        } catch (IOException e) {
            throw IoFailures.reading(e);
        }
    }

    public static Feed of(ReadableByteChannel channel) {
        Sink.requireBlocking(channel);
        return new PipeFeed(channel::read, Buffer.EMPTY) {
            @Override
            public Storage rest(Scope scope) {
                try {
                    if (channel instanceof SeekableByteChannel file && file.size() > 0) {
                        long start = file.position() - peekedBytes();
                        // As from a pipe, nothing is left for whoever reads next.
                        file.position(file.size());
                        return Storage.of(file).window(start, file.size() - start);
                    }
                } catch (IOException _) {
                    // A file channel on a pipe cannot seek.
                }
                return super.rest(scope);
            }
        };
    }

    public static Feed of(InputStream stream) {
        return PipeFeed.from(stream);
    }

    public static Feed of(Storage source) {
        return new Feed(source) {
            @Override
            public byte[] peek(int length) {
                return source.bytes(position, (int) Math.min(length, source.size() - position));
            }

            @Override
            public byte[] bytes(int length) {
                byte[] bytes = peek(length);
                position += bytes.length;
                return bytes;
            }

            @Override
            public Storage take(long length, Scope scope) {
                Storage taken = source.window(position, Math.min(length, source.size() - position));
                position += taken.size();
                return taken;
            }

            @Override
            public Storage rest(Scope scope) {
                return take(Long.MAX_VALUE, scope);
            }

            @Override
            public boolean isShared() {
                return false;
            }
        };
    }

    /// How many bytes have been consumed.
    public final long position() {
        return position;
    }

    /// Whether looking ahead would take bytes from whoever reads next.
    public abstract boolean isShared();

    /// The next few bytes, without consuming them; fewer at the end.
    public abstract byte[] peek(int length);

    /// The next bytes; fewer at the end. Memory grows with the bytes that arrive, not with `length`.
    public abstract byte[] bytes(int length);

    /// Like [#bytes], as a source that is valid while both this feed and `scope` are held.
    public abstract Storage take(long length, Scope scope);

    /// All that is left. From a pipe, a large rest is kept in a temporary file.
    public abstract Storage rest(Scope scope);

    @Override
    public final void heldBy(Scope scope) {
        scope.hold(owner);
    }
}
