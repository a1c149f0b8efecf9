package dev.sagitta.core.internal.memory;

import dev.sagitta.core.SagittaException;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.MethodHandle;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;

/// Blocks on Linux's transparent huge pages, which are five times faster to touch first than ordinary ones.
///
/// A released block loses its pages but keeps its addresses, so that a read racing with `close()` cannot crash the JVM.
final class HugePages {
    private static final int READ_WRITE = 0x1 | 0x2;
    private static final int PRIVATE_ANONYMOUS = 0x02 | 0x20;
    private static final int MADV_DONTNEED = 4;
    private static final int MADV_HUGEPAGE = 14;
    private static final ValueLayout LONG = ValueLayout.JAVA_LONG;
    private static final ValueLayout INT = ValueLayout.JAVA_INT;
    private static final MethodHandle MMAP = link("mmap", FunctionDescriptor.of(LONG, LONG, LONG, INT, INT, INT, LONG));
    private static final MethodHandle MADVISE = link("madvise", FunctionDescriptor.ofVoid(LONG, LONG, INT));
    private static final Map<Long, Deque<Long>> EMPTIED_BY_SIZE = new HashMap<>();

    private HugePages() {}

    static synchronized Block obtain(long size) {
        Deque<Long> emptied = EMPTIED_BY_SIZE.computeIfAbsent(size, _ -> new ArrayDeque<>());
        long address = emptied.isEmpty() ? map(size) : emptied.pop();
        return new Block(address, size, () -> empty(address, size, emptied));
    }

    private static synchronized void empty(long address, long size, Deque<Long> emptied) {
        advise(address, size, MADV_DONTNEED);
        emptied.push(address);
    }

    private static long map(long size) {
        long mapped;
        try {
            mapped = (long) MMAP.invokeExact(0L, size + Block.HUGE_PAGE, READ_WRITE, PRIVATE_ANONYMOUS, -1, 0L);
        } catch (Throwable e) {
            throw new SagittaException("could not call mmap", e);
        }
        if (mapped == -1) {
            throw Block.refused(size);
        }
        // Advising the whole mapping lets the kernel merge it with its neighbours, of which it allows only so many.
        advise(mapped, size + Block.HUGE_PAGE, MADV_HUGEPAGE);
        return Math.ceilDiv(mapped, Block.HUGE_PAGE) * Block.HUGE_PAGE;
    }

    /// Advice may be declined, as where huge pages are off, and nothing depends on it.
    private static void advise(long address, long size, int advice) {
        try {
            MADVISE.invokeExact(address, size, advice);
        } catch (Throwable e) {
            throw new SagittaException("could not call madvise", e);
        }
    }

    @SuppressWarnings("restricted")
    private static MethodHandle link(String name, FunctionDescriptor signature) {
        Linker linker = Linker.nativeLinker();
        return linker.downcallHandle(linker.defaultLookup().findOrThrow(name), signature);
    }
}
