package dev.sagitta.core;

import dev.sagitta.core.internal.loop.Parallel;
import java.util.concurrent.Executor;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// The memory, threads and instructions that calls use. The default suits a program that has the machine to itself.
///
/// ```java
/// Scalar total = ExecutionContext.current().withThreads(1).call(() -> Compute.sum(fares));
/// ```
///
/// @param allocator where new arrays get their memory
/// @param executor runs the pieces of a large job, beside the calling thread
/// @param threads how many threads a large job is shared among, the caller included; 1 keeps all work on the caller
/// @param simd whether loops use the Vector API; always false without `--add-modules jdk.incubator.vector`
public record ExecutionContext(Allocator allocator, Executor executor, int threads, boolean simd) {
    private static final boolean VECTOR_API = hasVectorApi();
    private static final ScopedValue<ExecutionContext> CURRENT = ScopedValue.newInstance();
    private static volatile @Nullable ExecutionContext fallback;

    public ExecutionContext {
        if (threads < 1) {
            throw new ArgumentException("the number of threads must be at least 1, not " + threads);
        }
        simd &= VECTOR_API;
    }

    /// The context of the enclosing [#call] or [#run] on this thread, or else the default.
    public static ExecutionContext current() {
        if (CURRENT.isBound()) {
            return CURRENT.get();
        }
        ExecutionContext context = fallback;
        return context != null ? context : firstDefault();
    }

    /// Replaces the default for the whole process.
    public static synchronized void setDefault(ExecutionContext context) {
        fallback = context;
    }

    /// Asks for the class, not the boot layer: the `sagitta` command adds the module after the JVM has started.
    private static boolean hasVectorApi() {
        try {
            Class.forName("jdk.incubator.vector.Vector", false, null);
            return true;
        } catch (ClassNotFoundException _) {
            return false;
        }
    }

    private static synchronized ExecutionContext firstDefault() {
        ExecutionContext context = fallback;
        if (context == null) {
            context = new ExecutionContext(
                    Allocator.create(Allocator.Options.defaults()),
                    Parallel.defaultExecutor(),
                    Settings.count("sagitta.threads", Runtime.getRuntime().availableProcessors()),
                    Settings.flag("sagitta.simd", true));
            fallback = context;
        }
        return context;
    }

    public ExecutionContext withAllocator(Allocator other) {
        return new ExecutionContext(other, executor, threads, simd);
    }

    public ExecutionContext withExecutor(Executor other) {
        return new ExecutionContext(allocator, other, threads, simd);
    }

    public ExecutionContext withThreads(int count) {
        return new ExecutionContext(allocator, executor, count, simd);
    }

    public ExecutionContext withSimd(boolean enabled) {
        return new ExecutionContext(allocator, executor, threads, enabled);
    }

    /// Runs `work` on this thread with this context as the current one, and returns its result.
    public <T extends @Nullable Object> T call(Supplier<T> work) {
        return ScopedValue.where(CURRENT, this).call(work::get);
    }

    /// Runs `work` on this thread with this context as the current one.
    public void run(Runnable work) {
        ScopedValue.where(CURRENT, this).run(work);
    }
}
