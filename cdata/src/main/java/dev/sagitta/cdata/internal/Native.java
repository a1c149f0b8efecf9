package dev.sagitta.cdata.internal;

import dev.sagitta.core.ArgumentException;
import dev.sagitta.core.SagittaException;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.core.internal.text.Escapes;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.nio.charset.StandardCharsets;
import java.util.function.LongConsumer;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/// Calls to and from C functions whose arguments are all pointers.
@SuppressWarnings("restricted")
public final class Native {
    private static final Linker LINKER = Linker.nativeLinker();
    private static final ValueLayout POINTER = ValueLayout.JAVA_LONG;
    private static final FunctionDescriptor RELEASING = FunctionDescriptor.ofVoid(POINTER);
    private static final FunctionDescriptor FILLING = FunctionDescriptor.of(ValueLayout.JAVA_INT, POINTER, POINTER);
    private static final FunctionDescriptor ASKING = FunctionDescriptor.of(POINTER, POINTER);
    private static final MethodHandle RELEASE = LINKER.downcallHandle(RELEASING);
    private static final MethodHandle FILL = LINKER.downcallHandle(FILLING);
    private static final MethodHandle ASK = LINKER.downcallHandle(ASKING);

    private Native() {}

    /// Memory that someone else keeps alive.
    public static Buffer at(long address, long size) {
        return new Buffer(address, size, null);
    }

    /// Null for a null pointer.
    public static @Nullable String string(long address) {
        return address == 0 ? null : Buffer.ALL.getString(address);
    }

    public static Buffer cString(String text, Scope scope) {
        if (text.indexOf(0) >= 0) {
            throw new ArgumentException(Escapes.quoted(text) + " has a NUL character, which a C string cannot hold");
        }
        return scope.copyOf(MemorySegment.ofArray((text + '\0').getBytes(StandardCharsets.UTF_8)));
    }

    static void callVoid(long function, long self) {
        try {
            RELEASE.invokeExact(MemorySegment.ofAddress(function), self);
        } catch (Throwable e) {
            throw failed(e);
        }
    }

    static int callFilling(long function, long self, long out) {
        try {
            return (int) FILL.invokeExact(MemorySegment.ofAddress(function), self, out);
        } catch (Throwable e) {
            throw failed(e);
        }
    }

    static long callAsking(long function, long self) {
        try {
            return (long) ASK.invokeExact(MemorySegment.ofAddress(function), self);
        } catch (Throwable e) {
            throw failed(e);
        }
    }

    /// A C function that lasts as long as the JVM. What `body` throws is logged, as it would otherwise end the process.
    public static long releasing(LongConsumer body) {
        LongConsumer guarded = self -> {
            try {
                body.accept(self);
            } catch (Throwable e) {
                System.getLogger("dev.sagitta").log(System.Logger.Level.WARNING, "could not release exported data", e);
            }
        };
        return function(LongConsumer.class, "accept", guarded, RELEASING);
    }

    /// A C function that lasts as long as the JVM. `body` must never throw.
    static long filling(Filling body) {
        return function(Filling.class, "fill", body, FILLING);
    }

    /// As [#filling].
    static long asking(LongUnaryOperator body) {
        return function(LongUnaryOperator.class, "applyAsLong", body, ASKING);
    }

    interface Filling {
        int fill(long self, long out);
    }

    private static long function(Class<?> kind, String method, Object body, FunctionDescriptor signature) {
        try {
            MethodHandle target = MethodHandles.lookup().findVirtual(kind, method, signature.toMethodType());
            return LINKER.upcallStub(target.bindTo(body), signature, Arena.global())
                    .address();
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(e.getMessage(), e);
        }
    }

    private static SagittaException failed(Throwable cause) {
        return new SagittaException("could not call a C function", cause);
    }
}
