package dev.sagitta.core.internal.memory;

import com.sun.management.UnixOperatingSystemMXBean;
import dev.sagitta.core.ExecutionContext;
import java.lang.management.ManagementFactory;
import java.util.concurrent.atomic.AtomicLong;

/// Counts open and mapped files, and asks for a collection before forgotten ones use up what the system allows.
///
/// They take so little of the heap that a program could otherwise run out of them between two collections.
public final class OpenFiles {
    // Finding the system's limit costs tens of milliseconds, which a program with few files need not pay.
    private static final long ALWAYS_ALLOWED = 128;
    // Linux allows a process 65,530 mappings.
    private static final long MOST_FORGOTTEN = 8192;
    private static final AtomicLong OPEN = new AtomicLong();

    private static volatile long collectAt;

    private OpenFiles() {}

    /// A token that keeps a file open while it is held. `close` runs once, after its last use.
    public static Buffer adopt(Runnable close, Scope scope) {
        long open = OPEN.incrementAndGet();
        Buffer token = scope.adopt(0, 0, () -> {
            OPEN.decrementAndGet();
            close.run();
        });
        if (open > ALWAYS_ALLOWED && open > Math.max(collectAt, Limit.ALLOWANCE)) {
            ((CountingAllocator) ExecutionContext.current().allocator()).collectIfAllowed();
            collectAt = OPEN.get() + Limit.ALLOWANCE;
        }
        return token;
    }

    private static final class Limit {
        static final long ALLOWANCE =
                ManagementFactory.getOperatingSystemMXBean() instanceof UnixOperatingSystemMXBean system
                        ? Math.clamp(system.getMaxFileDescriptorCount() / 4, ALWAYS_ALLOWED, MOST_FORGOTTEN)
                        : MOST_FORGOTTEN;
    }
}
