package dev.sagitta.core.internal.memory;

import dev.sagitta.core.MemoryLimitException;
import java.lang.foreign.Arena;

/// Pages from the system, and the way to give them back.
record Block(long address, long size, Runnable release) {
    static final long HUGE_PAGE = 2 << 20;

    private static final boolean LINUX = System.getProperty("os.name").equals("Linux");

    /// Small blocks gain nothing from huge pages, so a program with little data never links a native call.
    static Block obtain(long size) {
        return LINUX && size >= HUGE_PAGE ? HugePages.obtain(size) : fromArena(size);
    }

    @SuppressWarnings("MustBeClosedChecker") // The block closes it.
    private static Block fromArena(long size) {
        Arena arena = Arena.ofShared();
        try {
            return new Block(arena.allocate(size, Pool.ALIGNMENT).address(), size, arena::close);
        } catch (OutOfMemoryError _) {
            arena.close();
            throw refused(size);
        }
    }

    static MemoryLimitException refused(long size) {
        return new MemoryLimitException("the system refused " + size + " bytes of memory");
    }
}
