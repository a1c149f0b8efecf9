package dev.sagitta.core.internal.io;

import dev.sagitta.core.ArgumentException;
import dev.sagitta.core.internal.loop.Parallel;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Content;
import dev.sagitta.core.internal.memory.OpenFiles;
import dev.sagitta.core.internal.memory.Scope;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.channels.FileChannel;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/// Bytes that any number of threads can read at any position. Like a buffer, it is valid while a [Scope] holds it.
///
/// Callers check ranges against [#size], where they can say what the range was for.
public abstract class Storage implements Content {
    // Large enough to hide the cost of a call, small enough to share among threads.
    private static final long PIECE = 4 << 20;

    private final long size;
    private final Content owner;

    Storage(long size, Content owner) {
        this.size = size;
        this.owner = owner;
    }

    /// A regular file, which stays mapped while it or any buffer from it is held.
    @SuppressWarnings("MustBeClosedChecker") // The scope closes it.
    public static Storage map(Path path, Scope scope) {
        if (Files.exists(path) && !Files.isRegularFile(path)) {
            throw new ArgumentException("only a regular file can be mapped, and this is a "
                    + (Files.isDirectory(path) ? "folder" : "pipe or device"));
        }
        Arena arena = Arena.ofShared();
        Buffer owner = OpenFiles.adopt(arena::close, scope);
        try {
            FileChannel channel = FileChannel.open(path);
            Storage file = new ChannelStorage(channel, ChannelStorage.closing(channel, scope));
            MemorySegment mapped = channel.map(FileChannel.MapMode.READ_ONLY, 0, file.size, arena);
            return new InMemory(new Buffer(mapped.address(), mapped.byteSize(), owner.owner()), file);
        } catch (IOException e) {
            throw IoFailures.reading(e);
        } catch (UnsupportedOperationException _) {
            throw new ArgumentException("its file system cannot map files");
        }
    }

    /// A caller's channel, which is never closed.
    public static Storage of(SeekableByteChannel channel) {
        try {
            return new ChannelStorage(channel, Buffer.EMPTY);
        } catch (IOException e) {
            throw IoFailures.reading(e);
        }
    }

    public static Storage of(byte[] bytes) {
        return new Storage(bytes.length, Buffer.EMPTY) {
            @Override
            public void read(long position, MemorySegment target) {
                MemorySegment.copy(bytes, (int) position, target, ValueLayout.JAVA_BYTE, 0, (int) target.byteSize());
            }
        };
    }

    public static Storage of(Buffer memory) {
        return new InMemory(memory, null);
    }

    /// Fills `target`, which is smaller than 2 GiB.
    public abstract void read(long position, MemorySegment target);

    public final long size() {
        return size;
    }

    /// Whether [#fetch] shares memory and so costs nothing.
    public boolean isInMemory() {
        return false;
    }

    /// The same bytes for a reader that only passes over them once, for which reading a file beats mapping it.
    public Storage unmapped() {
        return this;
    }

    public final byte[] bytes(long position, int length) {
        Objects.checkFromIndexSize(position, length, size);
        byte[] bytes = new byte[length];
        read(position, MemorySegment.ofArray(bytes));
        return bytes;
    }

    /// A range as a buffer that is valid while both this storage and `scope` are held.
    public Buffer fetch(long position, long length, Scope scope) {
        Objects.checkFromIndexSize(position, length, size);
        Buffer buffer = scope.allocate(length);
        Parallel.forRanges(
                length,
                PIECE,
                (from, to) ->
                        read(position + from, buffer.slice(from, to - from).view()));
        return buffer;
    }

    /// A part of this storage, counted from its own start.
    public Storage window(long start, long length) {
        Objects.checkFromIndexSize(start, length, size);
        Storage whole = this;
        return new Storage(length, owner) {
            @Override
            public void read(long position, MemorySegment target) {
                whole.read(start + position, target);
            }
        };
    }

    @Override
    public final void heldBy(Scope scope) {
        scope.hold(owner);
    }

    private static final class InMemory extends Storage {
        private final Buffer memory;

        private final @Nullable Storage file;

        InMemory(Buffer memory, @Nullable Storage file) {
            super(
                    memory.size(),
                    file == null ? memory : holder -> List.of(memory, file).forEach(holder::hold));
            this.memory = memory;
            this.file = file;
        }

        @Override
        public Storage unmapped() {
            return file == null ? this : file;
        }

        @Override
        public void read(long position, MemorySegment target) {
            target.copyFrom(memory.slice(position, target.byteSize()).view());
        }

        @Override
        public boolean isInMemory() {
            return true;
        }

        @Override
        public Buffer fetch(long position, long length, Scope scope) {
            return length == 0 ? Buffer.EMPTY : memory.slice(position, length);
        }

        @Override
        public Storage window(long start, long length) {
            return new InMemory(memory.slice(start, length), file == null ? null : file.window(start, length));
        }
    }
}
