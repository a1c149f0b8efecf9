package dev.sagitta.compute.internal.run;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.UndeclaredThrowableException;

/// Keeps the JIT from inlining a loop into its callers.
///
/// It inlines only 15 calls deep. A loop that starts far down keeps calls to the accessors of memory, and runs three
/// times slower.
public final class Apart {
    // In an array, the handle is no constant, and so a call through it is never inlined.
    private static final MethodHandle[] RUN = {handle()};

    private Apart() {}

    public static void run(Runnable loop) {
        try {
            RUN[0].invokeExact(loop);
        } catch (RuntimeException | Error e) {
            throw e;
        } catch (Throwable e) {
            throw new UndeclaredThrowableException(e);
        }
    }

    private static MethodHandle handle() {
        try {
            return MethodHandles.publicLookup().findVirtual(Runnable.class, "run", MethodType.methodType(void.class));
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }
}
