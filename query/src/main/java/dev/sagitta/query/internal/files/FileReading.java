package dev.sagitta.query.internal.files;

import static java.util.Objects.requireNonNull;

import dev.sagitta.compute.Source;
import dev.sagitta.compute.internal.run.Pieces;
import dev.sagitta.core.SagittaException;
import dev.sagitta.core.internal.check.Schemas;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.query.internal.formats.ScannedFile;
import dev.sagitta.table.BatchStream;
import dev.sagitta.table.RecordBatch;
import java.util.Collection;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/// One reading of several files. A small file is one part, opened by the thread that reads it. A large one has many.
final class FileReading implements Source.Reading {
    private static final long SMALL_FILE = 4 << 20;
    private static final Source.Reading NONE = () -> null;

    private final Iterator<Input> inputs;
    private final Scope constants = Scope.open();
    private @Nullable Input current;
    private Source.Reading large = NONE;

    /// A file, and its number among all those of the scan.
    record Input(DataFile file, ScannedFile.Reader reader, int number, Conforming conforming) {}

    /// It keeps `held` for its parts.
    FileReading(Iterator<Input> inputs, Collection<ArrayData> held) {
        this.inputs = inputs;
        held.forEach(constants::hold);
    }

    @Override
    public @Nullable BatchStream next() {
        while (true) {
            BatchStream part = large.next();
            if (part != null) {
                return new Part(requireNonNull(current), part);
            }
            large.close();
            large = NONE;
            if (!inputs.hasNext()) {
                return null;
            }
            current = inputs.next();
            if (current.file.size() <= SMALL_FILE) {
                return new Part(current, null);
            }
            large = open(current);
        }
    }

    @Override
    public void close() {
        try (constants) {
            large.close();
        }
    }

    private static Source.Reading open(Input input) {
        return input.reader.read(input.conforming.stored().names(), input.conforming.conditions());
    }

    /// One part of a file, or all of them in turn.
    private static final class Part extends BatchStream {
        private final Input input;
        private Source.@Nullable Reading more;
        private @Nullable BatchStream part;
        private @Nullable RecordBatch batch;
        private long row;

        Part(Input input, @Nullable BatchStream only) {
            super(input.conforming.wanted());
            this.input = input;
            this.part = only;
            this.more = only == null ? null : NONE;
        }

        /// Columns that are made up are made a little at a time, however long a stored batch is.
        @Override
        protected @Nullable RecordBatch read() {
            while (batch == null || row == batch.rowCount()) {
                if (!advance()) {
                    return null;
                }
            }
            try (Scope scratch = Scope.open()) {
                ArrayData rows = scratch.pin(batch).slice(row, Math.min(Pieces.ROWS, batch.rowCount() - row));
                Schemas.requireMatch(
                        input.conforming.stored(), batch.schema(), "it has changed since the scan began, and");
                row += rows.length();
                return input.conforming.apply(rows, input.number);
            } catch (SagittaException e) {
                throw e.at(input.file.path().toString());
            }
        }

        @Override
        protected void release() {
            try (Source.Reading _ = more;
                    BatchStream _ = part;
                    RecordBatch _ = batch) {
                batch = null;
            }
        }

        private boolean advance() {
            more = more == null ? open(input) : more;
            if (batch != null) {
                batch.close();
            }
            row = 0;
            batch = part == null ? null : part.next();
            return batch != null || (part = more.next()) != null;
        }
    }
}
