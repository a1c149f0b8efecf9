package dev.sagitta.cdata.internal;

import dev.sagitta.core.InputOutputException;
import dev.sagitta.core.InvalidDataException;
import dev.sagitta.core.MemoryLimitException;
import dev.sagitta.core.SagittaException;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.type.Field;
import java.io.IOException;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/// Calls a producer's `ArrowArrayStream`. Closing waits for a call that another thread has begun.
public final class StreamImport implements AutoCloseable {
    private final Struct kind;
    private final Scope scope = Scope.lasting();
    private final Buffer stream;
    private final Field field;

    /// Takes the struct over, and releases it after a failure.
    public StreamImport(Struct kind, Buffer struct) {
        this.kind = kind;
        try (Scope scratch = Scope.open()) {
            Devices.requireCpu(kind, struct);
            stream = kind.moveOut(struct, scope);
            Buffer schema = scratch.allocate(Struct.SCHEMA.bytes()).zeroed();
            call(StreamExport.GET_SCHEMA, schema);
            field = Fields.take(schema);
        } catch (RuntimeException | Error e) {
            scope.close();
            throw e;
        }
    }

    public Field field() {
        return field;
    }

    /// What `take` makes of the next `ArrowArray`, or null at the end.
    public synchronized @Nullable ArrayData next(Function<Buffer, ArrayData> take) {
        scope.checkOpen();
        Struct arrays = StreamExport.arraysOf(kind);
        try (Scope scratch = Scope.open()) {
            Buffer array = scratch.allocate(arrays.bytes()).zeroed();
            call(StreamExport.GET_NEXT, array);
            if (arrays.isReleased(array)) {
                return null;
            }
            try {
                Devices.requireCpu(arrays, array);
                return take.apply(array);
            } finally {
                arrays.release(array);
            }
        }
    }

    @Override
    public synchronized void close() {
        scope.close();
    }

    private void call(int function, Buffer out) {
        Buffer functions = StreamExport.functions(kind, stream);
        if (functions.getLong(function) == 0 || functions.getLong(StreamExport.GET_LAST_ERROR) == 0) {
            throw new InvalidDataException("a callback of the " + kind + " is a null pointer");
        }
        int code = Native.callFilling(functions.getLong(function), stream.address(), out.address());
        if (code != 0) {
            String said =
                    Native.string(Native.callAsking(functions.getLong(StreamExport.GET_LAST_ERROR), stream.address()));
            String message = "the stream's producer failed" + (said == null ? " with the code " + code : ": " + said);
            throw switch (code) {
                case StreamExport.ENOMEM -> new MemoryLimitException(message);
                case StreamExport.EIO -> new InputOutputException(message, new IOException(said));
                default -> new SagittaException(message);
            };
        }
    }
}
