package dev.sagitta.ipc;

import dev.sagitta.core.internal.io.Origin;
import dev.sagitta.core.internal.io.Sink;
import dev.sagitta.ipc.internal.format.WireSchema;
import dev.sagitta.ipc.internal.write.MessageWriter;
import dev.sagitta.table.BatchWriter;
import dev.sagitta.type.Schema;
import java.io.OutputStream;
import java.nio.channels.WritableByteChannel;
import java.nio.file.Path;
import java.util.function.Supplier;

/// Writes batches in the IPC file or stream format. [BatchWriter] says how.
public final class IpcWriter extends BatchWriter {
    private IpcWriter(Supplier<Sink> output, Origin origin, Schema schema, IpcFormat format, WriteOptions options) {
        super(schema, origin, output, checked -> {
            WireSchema wire = WireSchema.of(checked);
            return sink -> new MessageWriter(sink, wire, format, options);
        });
    }

    public static IpcWriter open(Path path, Schema schema, IpcFormat format) {
        return open(path, schema, format, WriteOptions.defaults());
    }

    /// Writes beside the path, and renames on [#finish]. A symbolic link is followed, an existing file's permissions
    /// are kept, and a pipe or device is written directly.
    public static IpcWriter open(Path path, Schema schema, IpcFormat format, WriteOptions options) {
        return new IpcWriter(() -> Sink.to(path), new Origin(path), schema, format, options);
    }

    public static IpcWriter open(WritableByteChannel channel, Schema schema, IpcFormat format) {
        return open(channel, schema, format, WriteOptions.defaults());
    }

    public static IpcWriter open(WritableByteChannel channel, Schema schema, IpcFormat format, WriteOptions options) {
        return new IpcWriter(() -> Sink.to(channel), Origin.UNNAMED, schema, format, options);
    }

    public static IpcWriter open(OutputStream stream, Schema schema, IpcFormat format) {
        return open(stream, schema, format, WriteOptions.defaults());
    }

    public static IpcWriter open(OutputStream stream, Schema schema, IpcFormat format, WriteOptions options) {
        return new IpcWriter(() -> Sink.to(stream), Origin.UNNAMED, schema, format, options);
    }
}
