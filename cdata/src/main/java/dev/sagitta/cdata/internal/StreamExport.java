package dev.sagitta.cdata.internal;

import static java.util.Objects.requireNonNull;

import dev.sagitta.core.ExecutionContext;
import dev.sagitta.core.InputOutputException;
import dev.sagitta.core.MemoryLimitException;
import dev.sagitta.core.SagittaException;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.type.Field;
import java.io.UncheckedIOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;

/// Serves arrays to the consumer of an `ArrowArrayStream`. No failure escapes to C: each becomes a code and a message.
public final class StreamExport implements AutoCloseable {
    static final int GET_SCHEMA = 0;
    static final int GET_NEXT = 1;
    static final int GET_LAST_ERROR = 2;

    // The same on Linux, macOS and Windows.
    static final int EIO = 5;
    static final int ENOMEM = 12;
    static final int EINVAL = 22;

    private static final Map<Struct, long[]> CALLBACKS = new ConcurrentHashMap<>();

    // Callbacks come on the consumer's threads, which have no context of their own.
    private final ExecutionContext context = ExecutionContext.current();
    private final Field field;
    private final Source source;
    private MemorySegment message = MemorySegment.NULL;

    /// Where the arrays come from.
    public interface Source extends AutoCloseable {
        /// Fills an `ArrowArray`, or returns false at the end.
        boolean exportNext(Buffer struct);

        @Override
        void close();
    }

    private StreamExport(Field field, Source source) {
        this.field = field;
        this.source = source;
    }

    /// The struct then owns the source.
    public static void export(Field field, Source source, Struct kind, Buffer struct) {
        long[] callbacks = CALLBACKS.computeIfAbsent(kind, StreamExport::callbacks);
        struct.zeroed();
        functions(kind, struct).setLongs(0, callbacks, 0, callbacks.length);
        Devices.markCpu(kind, struct);
        Exports.own(kind, struct, new StreamExport(field, source));
    }

    /// The part of the struct from its first callback on.
    static Buffer functions(Struct kind, Buffer struct) {
        return kind == Struct.DEVICE_STREAM ? struct.from(Long.BYTES) : struct;
    }

    static Struct arraysOf(Struct kind) {
        return kind == Struct.DEVICE_STREAM ? Struct.DEVICE_ARRAY : Struct.ARRAY;
    }

    @Override
    public synchronized void close() {
        context.run(source::close);
    }

    private static long[] callbacks(Struct kind) {
        Struct arrays = arraysOf(kind);
        return new long[] {
            Native.filling((self, out) ->
                    call(kind, self, stream -> Fields.export(stream.field, Struct.SCHEMA.at(out)))),
            Native.filling((self, out) -> call(kind, self, stream -> {
                Buffer array = arrays.at(out).zeroed();
                if (stream.source.exportNext(array)) {
                    Devices.markCpu(arrays, array);
                }
            })),
            Native.asking(self -> self != 0 && Exports.state(kind, kind.at(self)) instanceof StreamExport stream
                    ? stream.lastError()
                    : 0)
        };
    }

    private static int call(Struct kind, long self, Consumer<StreamExport> step) {
        try {
            return Exports.state(kind, kind.at(self)) instanceof StreamExport stream ? stream.run(step) : EINVAL;
        } catch (Throwable _) {
            // Not even the message could be kept.
            return ENOMEM;
        }
    }

    private synchronized int run(Consumer<StreamExport> step) {
        try {
            context.run(() -> step.accept(this));
            return 0;
        } catch (Throwable e) {
            // Not from the pool, which may be what is full.
            message = Arena.ofAuto()
                    .allocateFrom(e instanceof SagittaException ? requireNonNull(e.getMessage()) : e.toString());
            return switch (e) {
                case MemoryLimitException _, OutOfMemoryError _ -> ENOMEM;
                case InputOutputException _, UncheckedIOException _ -> EIO;
                default -> EINVAL;
            };
        }
    }

    private synchronized long lastError() {
        return message.address();
    }
}
