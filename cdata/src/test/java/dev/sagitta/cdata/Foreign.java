package dev.sagitta.cdata;

import dev.sagitta.core.internal.memory.Buffer;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.concurrent.atomic.AtomicInteger;

/// A producer that writes an `ArrowArray` word by word, as the specification lays it out.
final class Foreign {
    static final int LENGTH = 0;
    static final int NULL_COUNT = 1;
    static final int OFFSET = 2;
    static final int BUFFER_COUNT = 3;
    static final int CHILD_COUNT = 4;
    static final int BUFFERS = 5;
    static final int CHILDREN = 6;
    static final int RELEASE = 8;

    final AtomicInteger releases = new AtomicInteger();

    private final Arena arena = Arena.global();

    static long word(long address, int index) {
        return Buffer.ALL.get(ValueLayout.JAVA_LONG_UNALIGNED, address + 8L * index);
    }

    static void setWord(long address, int index, long value) {
        Buffer.ALL.set(ValueLayout.JAVA_LONG_UNALIGNED, address + 8L * index, value);
    }

    long ints(int... values) {
        return arena.allocateFrom(ValueLayout.JAVA_INT, values).address();
    }

    long words(long... values) {
        return arena.allocateFrom(ValueLayout.JAVA_LONG, values).address();
    }

    long text(String text) {
        return arena.allocateFrom(text).address();
    }

    long array(long length, long offset, long[] buffers, long... children) {
        return words(
                length, -1, offset, buffers.length, children.length, words(buffers), words(children), 0, callback(), 0);
    }

    @SuppressWarnings("restricted")
    private long callback() {
        try {
            MethodHandle release =
                    MethodHandles.lookup().bind(this, "release", MethodType.methodType(void.class, long.class));
            return Linker.nativeLinker()
                    .upcallStub(release, FunctionDescriptor.ofVoid(ValueLayout.JAVA_LONG), arena)
                    .address();
        } catch (ReflectiveOperationException e) {
            throw new AssertionError(e);
        }
    }

    void release(long array) {
        releases.incrementAndGet();
        setWord(array, RELEASE, 0);
    }
}
