package dev.sagitta.query.internal.run;

import static java.util.Objects.requireNonNull;

import dev.sagitta.core.InputOutputException;
import dev.sagitta.core.SagittaException;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Cuts;
import dev.sagitta.core.internal.data.Handles;
import dev.sagitta.core.internal.io.IoFailures;
import dev.sagitta.ipc.IpcFile;
import dev.sagitta.ipc.IpcFormat;
import dev.sagitta.ipc.IpcWriter;
import dev.sagitta.ipc.ReadOptions;
import dev.sagitta.ipc.WriteOptions;
import dev.sagitta.table.RecordBatch;
import dev.sagitta.type.Metadata;
import dev.sagitta.type.Schema;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.jspecify.annotations.Nullable;

/// Batches in a temporary IPC file: first all are written, and then any thread reads any of them.
///
/// On Unix the file has no name once it is open, so it goes even if the process is killed.
public final class SpillFile implements Piece {
    private static final WriteOptions UNCUT = WriteOptions.defaults().withBatchBytes(Long.MAX_VALUE);

    private final Schema schema;
    private final Path folder;
    private final Meter meter;
    private @Nullable FileChannel channel;
    private @Nullable IpcWriter writer;
    private @Nullable IpcFile reader;
    private int count;

    SpillFile(Schema schema, Path folder, Meter meter) {
        this.schema = schema;
        this.folder = folder;
        this.meter = meter;
    }

    /// Returns the batch's number.
    public int write(ArrayData rows) {
        try (RecordBatch batch = Handles.batch(schema, Metadata.EMPTY, rows)) {
            if (writer == null) {
                channel = FileChannel.open(
                        Files.createTempFile(folder, "sagitta-", ".arrow"),
                        StandardOpenOption.READ,
                        StandardOpenOption.WRITE,
                        StandardOpenOption.DELETE_ON_CLOSE);
                writer = IpcWriter.open(channel, schema, IpcFormat.FILE, UNCUT);
            }
            writer.write(batch);
        } catch (IOException e) {
            throw blame(IoFailures.writing(e));
        } catch (InputOutputException e) {
            throw blame(e);
        }
        meter.spilledBytes.add((long) Cuts.bytes(rows));
        return count++;
    }

    public boolean isEmpty() {
        return count == 0;
    }

    public Batch read(int number) {
        try (RecordBatch batch = reader().batch(number)) {
            return Batch.of(scratch -> scratch.pin(batch));
        } catch (InputOutputException e) {
            throw blame(e);
        }
    }

    @Override
    public synchronized void close() {
        try (FileChannel _ = channel;
                IpcFile _ = reader) {
            if (writer != null) {
                writer.abort();
            }
        } catch (IOException _) {
            // Nothing in it is needed any more.
        }
    }

    private synchronized IpcFile reader() {
        if (reader == null) {
            requireNonNull(writer).finish();
            reader = IpcFile.open(requireNonNull(channel), ReadOptions.trusted());
        }
        return reader;
    }

    private SagittaException blame(SagittaException failure) {
        return failure.at("a spill file in " + folder);
    }
}
