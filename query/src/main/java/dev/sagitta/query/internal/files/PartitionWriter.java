package dev.sagitta.query.internal.files;

import static java.util.Objects.requireNonNull;

import dev.sagitta.compute.internal.cast.Casts;
import dev.sagitta.compute.internal.select.Decoding;
import dev.sagitta.core.SagittaException;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Chunks;
import dev.sagitta.core.internal.data.Cuts;
import dev.sagitta.core.internal.data.Handles;
import dev.sagitta.core.internal.data.Structs;
import dev.sagitta.core.internal.io.IoFailures;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.query.FolderOptions;
import dev.sagitta.query.Written;
import dev.sagitta.table.BatchWriter;
import dev.sagitta.table.RecordBatch;
import dev.sagitta.type.DictionaryType;
import dev.sagitta.type.Metadata;
import dev.sagitta.type.Schema;
import java.io.IOException;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Writes the rows of one partition to as many files as their size asks for. For one thread at a time.
final class PartitionWriter {
    // A file is filled in steps of this share of its size.
    private static final int STEPS = 16;

    private final Path folder;
    private final Schema schema;
    private final FolderOptions options;
    private final Journal journal;
    private final List<Written.File> files = new ArrayList<>(1);
    private @Nullable SeekableByteChannel channel;
    private @Nullable BatchWriter writer;
    private long rows;

    PartitionWriter(Path folder, Schema schema, FolderOptions options, Journal journal) {
        this.folder = folder;
        this.schema = schema;
        this.options = options;
        this.journal = journal;
    }

    void write(ArrayData batch) {
        long step = Math.ceilDiv(options.fileBytes(), STEPS);
        for (ArrayData piece : Cuts.of(batch, Long.MAX_VALUE, step)) {
            makeRoom((long) Cuts.bytes(piece), step);
            BatchWriter file = writer == null ? open() : writer;
            try (Scope scratch = Scope.open();
                    RecordBatch next = Handles.batch(schema, Metadata.EMPTY, withOwnEntries(piece, scratch))) {
                file.write(next);
            } catch (SagittaException e) {
                throw e.at(folder.toString());
            }
            rows += piece.length();
        }
    }

    /// The memory of the rows that the format holds back.
    long heldBytes() {
        return writer == null ? 0 : writer.heldBytes();
    }

    /// Writes those rows.
    void flush() {
        try {
            if (writer != null) {
                writer.flush();
            }
        } catch (SagittaException e) {
            throw e.at(folder.toString());
        }
    }

    /// Starts the next file.
    BatchWriter open() {
        try {
            if (!Files.isDirectory(folder)) {
                Files.createDirectories(folder);
            }
            channel = Files.newByteChannel(
                    journal.stage(file()), StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
        } catch (IOException e) {
            throw failure(e);
        }
        rows = 0;
        writer = options.format().open(channel, schema);
        return writer;
    }

    /// Completes the open file, if there is one.
    void finish() {
        if (writer == null) {
            return;
        }
        try (SeekableByteChannel open = requireNonNull(channel)) {
            writer.finish();
            files.add(new Written.File(file(), rows, open.position()));
        } catch (SagittaException e) {
            throw e.at(folder.toString());
        } catch (IOException e) {
            throw failure(e);
        }
        writer = null;
        channel = null;
    }

    void abort() {
        try (SeekableByteChannel _ = channel) {
            if (writer != null) {
                writer.abort();
            }
        } catch (IOException _) {
            // The file is about to be removed.
        }
    }

    List<Written.File> files() {
        return files;
    }

    private Path file() {
        return journal.file(folder, files.size());
    }

    /// Ends a file that is full. What rows that are held back will take is known only once they are written.
    private void makeRoom(long bytes, long step) {
        long most = options.fileBytes() - step;
        if (writer != null && writer.writtenBytes() + writer.heldBytes() + bytes > most) {
            flush();
            if (writer.writtenBytes() + Math.max(bytes, step) > most) {
                finish();
            }
        }
    }

    private SagittaException failure(IOException e) {
        return IoFailures.writing(e).at(folder.toString());
    }

    /// Otherwise each of many small files would repeat the whole of a large dictionary.
    private static ArrayData withOwnEntries(ArrayData rows, Scope scope) {
        List<ArrayData> columns = new ArrayList<>();
        for (int index = 0; index < rows.children().size(); index++) {
            ArrayData column = rows.field(index);
            boolean sparse = column.type() instanceof DictionaryType type
                    && !type.ordered()
                    && column.dictionary().children().isEmpty()
                    && column.dictionary().length() > Math.max(Byte.MAX_VALUE, column.length());
            columns.add(
                    sparse
                            ? Casts.apply(Chunks.of(Decoding.decode(column, scope)), column.type(), true, scope)
                                    .combine(scope)
                            : column);
        }
        return Structs.of(rows.type(), rows.length(), columns);
    }
}
