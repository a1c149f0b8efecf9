package dev.sagitta.ipc;

import dev.sagitta.core.SagittaException;
import dev.sagitta.core.internal.io.Feed;
import dev.sagitta.core.internal.io.Origin;
import dev.sagitta.core.internal.io.Storage;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.ipc.internal.read.StreamReader;
import dev.sagitta.table.BatchStream;
import dev.sagitta.table.Table;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.nio.channels.ReadableByteChannel;
import java.nio.file.Path;
import java.util.function.Function;

/// Reads Arrow IPC data batch by batch. The file and stream formats are told apart by their content.
///
/// ```java
/// try (BatchStream stream = Ipc.read(System.in)) {
///     for (RecordBatch batch : stream) { ... }
/// }
/// ```
///
/// No call closes its argument, or reads past the end of a stream. The file format has its index last, so from a pipe
/// it is first copied, to a temporary file if it is large. [IpcFile] gives random access, and [IpcWriter] writes.
public final class Ipc {
    private Ipc() {}

    public static BatchStream read(Path path) {
        return read(path, ReadOptions.defaults());
    }

    /// The path may also be a pipe, such as `/dev/stdin`.
    public static BatchStream read(Path path, ReadOptions options) {
        return read(scope -> Feed.open(path, scope), options, new Origin(path));
    }

    public static BatchStream read(ReadableByteChannel channel) {
        return read(channel, ReadOptions.defaults());
    }

    public static BatchStream read(ReadableByteChannel channel, ReadOptions options) {
        return read(_ -> Feed.of(channel), options, Origin.UNNAMED);
    }

    public static BatchStream read(InputStream stream) {
        return read(stream, ReadOptions.defaults());
    }

    public static BatchStream read(InputStream stream, ReadOptions options) {
        return read(_ -> Feed.of(stream), options, Origin.UNNAMED);
    }

    public static BatchStream read(byte[] bytes) {
        return read(bytes, ReadOptions.defaults());
    }

    /// Each batch is copied from the bytes as it is read.
    public static BatchStream read(byte[] bytes, ReadOptions options) {
        return read(_ -> Feed.of(Storage.of(bytes)), options, Origin.UNNAMED);
    }

    public static byte[] toBytes(Table table, IpcFormat format) {
        return toBytes(table, format, WriteOptions.defaults());
    }

    public static byte[] toBytes(Table table, IpcFormat format, WriteOptions options) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (IpcWriter writer = IpcWriter.open(bytes, table.schema(), format, options)) {
            writer.write(table).finish();
        }
        return bytes.toByteArray();
    }

    /// For Sagitta's own modules, which look at an input before they know its format.
    public static BatchStream read(Function<Scope, Feed> input, ReadOptions options, Origin origin) {
        try (Scope scope = Scope.open()) {
            return StreamReader.open(input.apply(scope), options, origin);
        } catch (SagittaException e) {
            throw origin.blame(e);
        }
    }
}
