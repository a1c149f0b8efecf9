package dev.sagitta.core.internal.memory;

import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;

/// Blocks that no buffer uses, kept a while because touched pages are several times faster than fresh ones.
final class IdleBlocks {
    private static final long KEPT_NANOS = 10_000_000_000L;
    private static final long ALWAYS_KEPT_BYTES = 128L << 20;

    // Each queue runs from the newest to the oldest.
    private static final Map<Long, Deque<Idle>> BY_SIZE = new HashMap<>();
    private static long idleBytes;
    private static long busyBytes;

    private IdleBlocks() {}

    private record Idle(Block block, long since) {}

    static synchronized long bytes() {
        return idleBytes;
    }

    static synchronized Block take(long size) {
        Deque<Idle> sameSize = BY_SIZE.get(size);
        Block block;
        if (sameSize != null && !sameSize.isEmpty()) {
            block = sameSize.pop().block();
            idleBytes -= size;
        } else {
            // Blocks of other sizes must not pile up while the process grows.
            while (idleBytes > Math.max(ALWAYS_KEPT_BYTES, busyBytes / 4)) {
                releaseLast(withOldest());
            }
            block = Block.obtain(size);
        }
        busyBytes += size;
        return block;
    }

    static synchronized void keep(Block block) {
        BY_SIZE.computeIfAbsent(block.size(), _ -> new ArrayDeque<>()).push(new Idle(block, System.nanoTime()));
        idleBytes += block.size();
        busyBytes -= block.size();
    }

    /// Gives the system back what has not been used for a while.
    static synchronized void releaseStale() {
        long now = System.nanoTime();
        for (Deque<Idle> queue : BY_SIZE.values()) {
            while (!queue.isEmpty() && now - queue.getLast().since() > KEPT_NANOS) {
                releaseLast(queue);
            }
        }
    }

    private static Deque<Idle> withOldest() {
        return BY_SIZE.values().stream()
                .filter(queue -> !queue.isEmpty())
                .min(Comparator.comparingLong(queue -> queue.getLast().since()))
                .orElseThrow();
    }

    private static void releaseLast(Deque<Idle> queue) {
        Block block = queue.removeLast().block();
        idleBytes -= block.size();
        block.release().run();
    }
}
