package dev.sagitta.core.internal.memory;

import dev.sagitta.core.Allocator;
import dev.sagitta.core.ArgumentException;
import dev.sagitta.core.MemoryLimitException;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;

/// Takes memory from the pool, counts it against a limit, and asks for a collection before forgotten memory piles up.
public final class CountingAllocator implements Allocator {
    public static final String LIMIT_PROPERTY = "sagitta.memory.limit";

    // Finding the machine's memory costs tens of milliseconds, which a small program need not pay.
    private static final long ALWAYS_ALLOWED = 16L << 20;
    private static final long ADDRESS_SPACE = 1L << 56;
    private static final long LEAST_GROWTH_BETWEEN_COLLECTIONS = 512L << 20;
    private static final long MARK_KEPT_NANOS = 60_000_000_000L;
    private static final byte DEBUG_FILL = (byte) 0xA5;

    private final Options options;
    private final AtomicLong used = new AtomicLong();
    private final AtomicLong peak = new AtomicLong();
    private final AtomicLong allocations = new AtomicLong();
    private final AtomicLong forgotten = new AtomicLong();
    private final AtomicLong collections = new AtomicLong();
    private final Map<Allocation, Unclosed> places = new ConcurrentHashMap<>();
    private volatile long collectAt = LEAST_GROWTH_BETWEEN_COLLECTIONS;
    private volatile long markNeededAt;

    public CountingAllocator(Options options) {
        this.options = options;
    }

    @Override
    public long limit() {
        return options.limit().isPresent() ? options.limit().getAsLong() : Machine.SPARE_BYTES;
    }

    @Override
    public Stats stats() {
        return new Stats(
                used.get(), peak.get(), allocations.get(), forgotten.get(), collections.get(), IdleBlocks.bytes());
    }

    @Override
    public List<Unclosed> unclosed() {
        if (!options.debug()) {
            throw new ArgumentException("places are recorded only in debug mode: set -Dsagitta.memory.debug=true");
        }
        return List.copyOf(places.values());
    }

    Buffer allocate(long size) {
        Buffer.requireNativeAccess();
        if (size < 0 || size > ADDRESS_SPACE || isPastLimit(size)) {
            throw pastLimit(size);
        }
        long padded = Math.ceilDiv(size, Pool.ALIGNMENT) * Pool.ALIGNMENT;
        reserve(padded);
        Allocation allocation;
        try {
            allocation = new Allocation(Pool.take(padded), padded);
        } catch (MemoryLimitException e) {
            used.addAndGet(-padded);
            throw e;
        }
        allocations.incrementAndGet();
        Buffer whole = new Buffer(allocation.piece.address(), padded, allocation);
        for (long word = size / Long.BYTES; word < padded / Long.BYTES; word++) {
            whole.setLong(word, 0);
        }
        Buffer buffer = whole.slice(0, size);
        if (options.debug()) {
            buffer.view().fill(DEBUG_FILL);
            places.put(allocation, new Unclosed(padded, callers()));
        }
        return buffer;
    }

    private void reserve(long bytes) {
        if (options.collect() && mayHaveForgottenMuch(bytes)) {
            collect(bytes);
        }
        long now = used.addAndGet(bytes);
        if (isPastLimit(now)) {
            used.addAndGet(-bytes);
            throw pastLimit(bytes);
        }
        if (collectAt > 2 * LEAST_GROWTH_BETWEEN_COLLECTIONS) {
            ageCollectionMark(now);
        }
        if (now > peak.get()) {
            peak.accumulateAndGet(now, Math::max);
        }
    }

    private boolean mayHaveForgottenMuch(long wanted) {
        long inUse = used.get();
        return inUse > collectAt || isPastLimit(inUse + wanted);
    }

    /// Work that is closed and repeated keeps its high mark. A peak that does not come again is let go.
    private void ageCollectionMark(long inUse) {
        long now = System.nanoTime();
        if (nextCollection(inUse) >= collectAt) {
            markNeededAt = now;
        } else if (now - markNeededAt > MARK_KEPT_NANOS) {
            collectAt = nextCollection(inUse);
        }
    }

    private synchronized void collect(long wanted) {
        if (mayHaveForgottenMuch(wanted)) {
            collectIfAllowed();
        }
    }

    synchronized void collectIfAllowed() {
        if (options.collect()) {
            collections.incrementAndGet();
            System.gc();
            Watch.sweep();
            collectAt = nextCollection(used.get());
        }
    }

    private static long nextCollection(long live) {
        return live + Math.max(LEAST_GROWTH_BETWEEN_COLLECTIONS, live);
    }

    private boolean isPastLimit(long bytes) {
        return (bytes > ALWAYS_ALLOWED || options.limit().isPresent()) && bytes > limit();
    }

    private MemoryLimitException pastLimit(long wanted) {
        return new MemoryLimitException(String.format(
                Locale.ROOT,
                "cannot allocate %,d bytes: %,d are in use and the limit is %,d (the setting is %s)",
                wanted,
                used.get(),
                limit(),
                LIMIT_PROPERTY));
    }

    private static List<StackTraceElement> callers() {
        return StackWalker.getInstance()
                .walk(frames -> frames.dropWhile(frame -> frame.getClassName().contains(".internal."))
                        .limit(32)
                        .map(StackWalker.StackFrame::toStackTraceElement)
                        .toList());
    }

    private final class Allocation extends Shared {
        private final Pool.Piece piece;
        private final long bytes;

        Allocation(Pool.Piece piece, long bytes) {
            this.piece = piece;
            this.bytes = bytes;
        }

        @Override
        void free(boolean wasForgotten) {
            piece.giveBack();
            used.addAndGet(-bytes);
            Unclosed place = options.debug() ? places.remove(this) : null;
            if (wasForgotten) {
                forgotten.addAndGet(bytes);
                if (place != null) {
                    System.getLogger("dev.sagitta").log(System.Logger.Level.WARNING, place.toString());
                }
            }
        }
    }

    private static final class Machine {
        static final long SPARE_BYTES = spareBytes();

        private static long spareBytes() {
            var system = (com.sun.management.OperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean();
            long total = system.getTotalMemorySize();
            return Math.max(total - Runtime.getRuntime().maxMemory(), total / 4);
        }
    }
}
