package dev.sagitta.adbc.internal;

import dev.sagitta.core.ArgumentException;
import dev.sagitta.core.SagittaException;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.MethodHandle;
import java.util.Arrays;
import java.util.Collections;
import org.jspecify.annotations.Nullable;

/// Calls to C functions whose arguments are pointers and integers, and the memory that they point to.
@SuppressWarnings("restricted")
public final class Foreign {
    public static final MemorySegment MEMORY = MemorySegment.NULL.reinterpret(Long.MAX_VALUE);

    private static final int MOST_ARGUMENTS = 9;
    // On every 64-bit system the caller clears the arguments away, so one signature serves functions that take fewer.
    private static final MethodHandle CALL = Linker.nativeLinker()
            .downcallHandle(FunctionDescriptor.of(
                    ValueLayout.JAVA_LONG,
                    Collections.nCopies(MOST_ARGUMENTS, ValueLayout.JAVA_LONG).toArray(MemoryLayout[]::new)));

    private Foreign() {}

    /// Only as many bits of the result have a meaning as the function's own type has.
    public static long call(long function, long... arguments) {
        long[] a = Arrays.copyOf(arguments, MOST_ARGUMENTS);
        try {
            return (long) CALL.invokeExact(
                    MemorySegment.ofAddress(function), a[0], a[1], a[2], a[3], a[4], a[5], a[6], a[7], a[8]);
        } catch (Throwable e) {
            throw new SagittaException("could not call a C function", e);
        }
    }

    /// A 64-bit member of a struct or an array.
    public static long word(long address, int index) {
        return MEMORY.get(ValueLayout.JAVA_LONG, address + (long) index * Long.BYTES);
    }

    public static void setWord(long address, int index, long value) {
        MEMORY.set(ValueLayout.JAVA_LONG, address + (long) index * Long.BYTES, value);
    }

    public static long words(Arena arena, long... values) {
        return arena.allocateFrom(ValueLayout.JAVA_LONG, values).address();
    }

    /// Empty for a null pointer.
    public static String string(long address) {
        return address == 0 ? "" : MEMORY.getString(address);
    }

    /// A null pointer for null.
    public static long string(Arena arena, @Nullable String text) {
        if (text != null && text.indexOf(0) >= 0) {
            throw new ArgumentException("SQL, names and options cannot hold a NUL character; pass it as a parameter");
        }
        return text == null ? 0 : arena.allocateFrom(text).address();
    }
}
