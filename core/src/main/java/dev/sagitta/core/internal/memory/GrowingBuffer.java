package dev.sagitta.core.internal.memory;

import dev.sagitta.core.Allocator;
import dev.sagitta.core.ClosedException;
import dev.sagitta.core.ExecutionContext;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.lang.ref.Reference;
import java.nio.ByteOrder;
import org.jspecify.annotations.Nullable;

/// Bytes appended one value at a time, in memory that doubles as it fills. For one thread at a time.
public final class GrowingBuffer implements AutoCloseable {
    private static final long FIRST_CAPACITY = 256;
    // Up to this many bytes, a few loads and stores beat the call into the JDK's copy.
    private static final int SHORT_COPY = 32;
    private static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.nativeOrder());

    private final Allocator allocator = ExecutionContext.current().allocator();
    private @Nullable Scope scope;
    private Buffer memory = Buffer.EMPTY;
    private long size;
    private boolean closed;

    public long size() {
        return size;
    }

    /// The bytes so far. Valid until the next change, and only while this object is reachable.
    public Buffer written() {
        return memory.slice(0, size);
    }

    /// Appends the low `width` bytes of `value`. Everything in this buffer must be a multiple of that width.
    public void append(long value, int width) {
        reserve(width);
        memory.set(size >> Integer.numberOfTrailingZeros(width), width, value);
        size += width;
        Reference.reachabilityFence(this);
    }

    public void append(byte[] bytes) {
        reserve(bytes.length);
        if (bytes.length >= Long.BYTES && bytes.length <= SHORT_COPY) {
            int last = bytes.length - Long.BYTES;
            for (int at = 0; at < last; at += Long.BYTES) {
                memory.setLongAt(size + at, (long) WORDS.get(bytes, at));
            }
            memory.setLongAt(size + last, (long) WORDS.get(bytes, last));
        } else {
            memory.setBytes(size, bytes);
        }
        size += bytes.length;
        Reference.reachabilityFence(this);
    }

    public void append(MemorySegment bytes) {
        extend(bytes.byteSize()).view().copyFrom(bytes);
        Reference.reachabilityFence(this);
    }

    public void appendZeros(long count) {
        extend(count).zeroed();
        Reference.reachabilityFence(this);
    }

    /// The value at `index` among signed integers of `width` bytes.
    public long get(long index, int width) {
        long value = memory.getSigned(index, width);
        Reference.reachabilityFence(this);
        return value;
    }

    /// Replaces the value at `index` among integers of `width` bytes.
    public void set(long index, int width, long value) {
        memory.set(index, width, value);
        Reference.reachabilityFence(this);
    }

    public void truncate(long bytes) {
        size = Math.min(size, bytes);
    }

    public void reserve(long bytes) {
        if (bytes > memory.size() - size) {
            grow(size + bytes);
        }
    }

    /// Hands the bytes to `owner` and starts again, empty.
    public Buffer finish(Scope owner) {
        memory.slice(size, Math.min(-size & (Pool.ALIGNMENT - 1), memory.size() - size))
                .zeroed();
        Buffer result = size == 0 ? Buffer.EMPTY : owner.hold(written());
        reset();
        return result;
    }

    @Override
    public void close() {
        closed = true;
        reset();
    }

    private void reset() {
        if (scope != null) {
            scope.close();
        }
        scope = null;
        memory = Buffer.EMPTY;
        size = 0;
    }

    private Buffer extend(long bytes) {
        reserve(bytes);
        size += bytes;
        return memory.slice(size - bytes, bytes);
    }

    private void grow(long needed) {
        if (closed) {
            throw new ClosedException("this builder is closed");
        }
        Scope larger = Scope.lasting();
        Buffer fresh = larger.allocate(allocator, Math.max(needed, Math.max(FIRST_CAPACITY, 2 * memory.size())));
        memory.copyTo(0, fresh, 0, size);
        if (scope != null) {
            scope.close();
        }
        scope = larger;
        memory = fresh;
    }
}
