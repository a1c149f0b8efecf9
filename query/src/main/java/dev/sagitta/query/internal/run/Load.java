package dev.sagitta.query.internal.run;

import dev.sagitta.core.Allocator;
import dev.sagitta.core.ExecutionContext;

/// Estimates the memory that the rows in a step take.
public final class Load {
    /// Below this, what the allocator counts is mostly batches in flight.
    private static final long LEAST_GROWTH = 32 << 20;

    private final Allocator allocator = ExecutionContext.current().allocator();
    private long usedBefore = allocator.stats().usedBytes();
    private long bytes;

    public void add(long more) {
        bytes += more;
    }

    /// A few rows can keep much more alive, as views and slices do, so what the allocator counts matters too.
    public boolean exceeds(long limit) {
        return bytes > limit || allocator.stats().usedBytes() - usedBefore > Math.max(limit, LEAST_GROWTH);
    }

    public void clear() {
        bytes = 0;
        usedBefore = allocator.stats().usedBytes();
    }
}
