package dev.sagitta.ipc;

import dev.sagitta.core.SagittaException;
import dev.sagitta.core.internal.io.Feed;
import dev.sagitta.core.internal.io.Origin;
import dev.sagitta.core.internal.io.Storage;
import dev.sagitta.core.internal.memory.Handle;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.core.internal.memory.Tenure;
import dev.sagitta.ipc.internal.read.IndexedReader;
import dev.sagitta.table.BatchStream;
import dev.sagitta.table.RecordBatch;
import dev.sagitta.table.Table;
import dev.sagitta.type.Metadata;
import dev.sagitta.type.Schema;
import java.io.InputStream;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.function.Function;
import java.util.stream.Stream;

/// Random access to the batches and columns of Arrow IPC data, from any number of threads.
///
/// ```java
/// try (IpcFile file = IpcFile.open(path);
///         IpcFile fares = file.select("fare");
///         RecordBatch last = fares.batch(file.batchCount() - 1)) { ... }
/// ```
///
/// The stream format works too: opening it reads the header of each message. Whatever comes from a file outlives it.
public final class IpcFile extends Handle<IndexedReader> implements AutoCloseable {
    private IpcFile(IndexedReader reader) {
        super(reader, Tenure.owning(reader));
    }

    public static IpcFile open(Path path) {
        return open(path, ReadOptions.defaults());
    }

    /// The path may also be a pipe, which is first copied, to a temporary file if it is large.
    public static IpcFile open(Path path, ReadOptions options) {
        return open(scope -> Feed.open(path, scope), options, new Origin(path));
    }

    public static IpcFile open(SeekableByteChannel channel) {
        return open(channel, ReadOptions.defaults());
    }

    /// Reads all of a channel, from position 0. It must stay open while this file is used, and is never closed.
    public static IpcFile open(SeekableByteChannel channel, ReadOptions options) {
        return open(_ -> Feed.of(Storage.of(channel)), options, Origin.UNNAMED);
    }

    public static IpcFile open(InputStream stream) {
        return open(stream, ReadOptions.defaults());
    }

    /// First copies all of a stream, to a temporary file if it is large. The stream is not closed.
    public static IpcFile open(InputStream stream, ReadOptions options) {
        return open(_ -> Feed.of(stream), options, Origin.UNNAMED);
    }

    public static IpcFile open(byte[] bytes) {
        return open(bytes, ReadOptions.defaults());
    }

    public static IpcFile open(byte[] bytes, ReadOptions options) {
        return open(_ -> Feed.of(Storage.of(bytes)), options, Origin.UNNAMED);
    }

    public static IpcFile map(Path path) {
        return map(path, ReadOptions.defaults());
    }

    /// Maps a file, so that its uncompressed batches are never copied. With [ReadOptions#trusted], values are not
    /// even read until they are used.
    ///
    /// The file must not be changed in place while anything from it is in use: that can end the JVM. Replacing it,
    /// as Sagitta's writers do, is safe.
    public static IpcFile map(Path path, ReadOptions options) {
        return open(scope -> Feed.of(Storage.map(path, scope)), options, new Origin(path));
    }

    /// The schema of the chosen columns.
    public Schema schema() {
        return content().schema();
    }

    /// The metadata in a file's footer, or on a stream's first message.
    public Metadata metadata() {
        return content().footer().metadata();
    }

    public int batchCount() {
        return content().footer().batches().size();
    }

    /// Reads the header of each batch, and no values.
    public IpcInfo info() {
        return pinned(IndexedReader::info);
    }

    /// The same file with only these columns, in this order. Only their bytes are read.
    public IpcFile select(String... names) {
        return select(Stream.of(names).mapToInt(schema()::indexOf).toArray());
    }

    /// The same file with only the columns at these positions.
    public IpcFile select(int... indices) {
        try (Scope scope = Scope.open()) {
            return new IpcFile(scope.pin(this).select(indices, scope));
        }
    }

    /// One whole batch, counted from 0.
    public RecordBatch batch(int index) {
        return pinned(reader -> reader.batch(index));
    }

    /// The batches in order. One above [ReadOptions#batchBytes] comes in ranges of rows.
    public BatchStream stream() {
        return pinned(IndexedReader::stream);
    }

    /// The rows of [#stream] in parts that different threads can read at once. A part is a run of small batches, one
    /// batch, or a range of one above [ReadOptions#batchBytes]. Ask for each while this file is open, and close it.
    public Iterator<BatchStream> parts() {
        Iterator<BatchStream> parts = pinned(IndexedReader::parts);
        return new Iterator<>() {
            @Override
            public boolean hasNext() {
                return pinned(_ -> parts.hasNext());
            }

            @Override
            public BatchStream next() {
                return pinned(_ -> parts.next());
            }
        };
    }

    /// Every batch, whole, read in parallel.
    public Table toTable() {
        return pinned(IndexedReader::toTable);
    }

    /// Lets go of the file, once the streams and mapped batches that came from it have too. Calling it is optional.
    @Override
    public void close() {
        release();
    }

    /// For Sagitta's own modules, which look at an input before they know its format.
    public static IpcFile open(Function<Scope, Feed> input, ReadOptions options, Origin origin) {
        try (Scope scope = Scope.open()) {
            return new IpcFile(IndexedReader.open(input.apply(scope), options, origin, scope));
        } catch (SagittaException e) {
            throw origin.blame(e);
        }
    }
}
