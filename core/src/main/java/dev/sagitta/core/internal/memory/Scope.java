package dev.sagitta.core.internal.memory;

import static java.util.Objects.requireNonNull;

import dev.sagitta.core.Allocator;
import dev.sagitta.core.ClosedException;
import dev.sagitta.core.ExecutionContext;
import java.lang.foreign.MemorySegment;
import java.lang.ref.Reference;
import org.jspecify.annotations.Nullable;

/// Keeps memory alive until it closes. Buffers and array data own nothing: scopes do all the owning.
///
/// ```java
/// try (Scope scope = Scope.open()) {
///     ArrayData input = scope.pin(array);        // safe from a close() on another thread
///     Buffer values = scope.allocate(bytes);     // given back on every way out
///     return Handles.array(ArrayData.of(...));   // the result takes references of its own
/// }
/// ```
///
/// Any thread may allocate in a scope until it closes.
public final class Scope implements AutoCloseable {
    private final Holdings holdings = new Holdings();
    private final @Nullable Watch watch;
    // Plain, so that the JIT can hoist a per-value check out of its loop.
    private boolean closed;

    private Scope(boolean watched) {
        watch = watched ? Watch.start(this, holdings) : null;
    }

    /// A scope for a try-with-resources statement.
    public static Scope open() {
        return new Scope(false);
    }

    /// A scope to keep in a field: if it is never closed, its memory comes back once it is unreachable.
    public static Scope lasting() {
        return new Scope(true);
    }

    /// Aligned memory from the current allocator. It holds earlier contents, so the caller writes every byte.
    public Buffer allocate(long size) {
        return allocate(ExecutionContext.current().allocator(), size);
    }

    Buffer allocate(Allocator allocator, long size) {
        if (size == 0) {
            return Buffer.EMPTY;
        }
        Buffer buffer = ((CountingAllocator) allocator).allocate(size);
        holdings.adopt(requireNonNull(buffer.owner()));
        return buffer;
    }

    /// Room for `count` values of `width` bytes. A product that overflows is past every limit.
    public Buffer allocate(long count, long width) {
        return allocate(width != 0 && count > Long.MAX_VALUE / width ? Long.MAX_VALUE : count * width);
    }

    /// Room for `count` bits, in whole 64-bit words.
    public Buffer allocateBits(long count) {
        return allocate(Math.ceilDiv(count, Long.SIZE), Long.BYTES);
    }

    /// Copies heap or foreign bytes into the pool.
    public Buffer copyOf(MemorySegment source) {
        Buffer copy = allocate(source.byteSize());
        copy.view().copyFrom(source);
        return copy;
    }

    /// Holds the first `used` bytes of a buffer, or a copy of them if too much would be kept for nothing.
    public Buffer fitted(Buffer whole, long used) {
        Buffer part = whole.slice(0, used);
        return whole.size() - used <= used / 4 ? hold(part) : copyOf(part.view());
    }

    /// Takes charge of native memory made elsewhere. `release` runs once, on any thread, after its last use.
    public Buffer adopt(long address, long size, Runnable release) {
        Shared owner = new Shared() {
            @Override
            void free(boolean forgotten) {
                release.run();
            }
        };
        holdings.adopt(owner);
        Buffer.requireNativeAccess();
        return new Buffer(address, size, owner);
    }

    /// Keeps the memory of `content` alive for as long as this scope, too.
    public <C extends Content> C hold(C content) {
        content.heldBy(this);
        return content;
    }

    void hold(Shared owner) {
        holdings.share(owner);
    }

    /// The content of a user's handle, kept alive for as long as this scope.
    public <C extends Content> C pin(Handle<C> handle) {
        handle.scope.checkOpen();
        holdings.share(handle.scope.holdings);
        Reference.reachabilityFence(handle);
        return handle.content;
    }

    public void checkOpen() {
        if (closed) {
            throw closedException();
        }
    }

    static ClosedException closedException() {
        return new ClosedException("this data is closed. A part from a getter ends with its parent, and the batch of a "
                + "for-each with its step; call retain() to keep one");
    }

    @Override
    public synchronized void close() {
        if (!closed) {
            closed = true;
            if (watch == null || watch.stop()) {
                holdings.release(false);
            }
        }
    }
}
