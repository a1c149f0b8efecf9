package dev.sagitta.query.internal.formats;

import dev.sagitta.compute.Expression;
import dev.sagitta.compute.Source;
import dev.sagitta.core.SagittaException;
import dev.sagitta.core.Validation;
import dev.sagitta.core.internal.io.Feed;
import dev.sagitta.core.internal.io.Origin;
import dev.sagitta.ipc.ReadOptions;
import dev.sagitta.parquet.ParquetFile;
import dev.sagitta.parquet.ParquetReadOptions;
import dev.sagitta.table.BatchStream;
import dev.sagitta.table.RecordBatch;
import dev.sagitta.table.Table;
import dev.sagitta.type.Schema;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Parquet. Its own classes are loaded only once a file is of no format before it.
final class ParquetFiles implements TypedFormat {
    private final ReadOptions general;
    private final @Nullable ParquetReadOptions own;

    ParquetFiles(ReadOptions general, @Nullable ParquetReadOptions own) {
        this.general = general;
        this.own = own;
    }

    @Override
    public boolean recognises(Feed input) {
        return ParquetFile.startsWith(input.peek(Integer.BYTES));
    }

    @Override
    public Schema schema(Feed input, Origin origin) {
        try (OpenFile file = open(input, origin)) {
            return file.schema();
        }
    }

    @Override
    public BatchStream stream(Feed input, Origin origin) {
        try (ParquetFile file = ParquetFile.open(_ -> input, options(), origin)) {
            return checked(file.stream(), origin);
        }
    }

    @Override
    public OpenFile open(Feed input, Origin origin) {
        return new OpenFile.OfParquet(ParquetFile.open(_ -> input, options(), origin), table -> checked(table, origin));
    }

    @Override
    public Source.Reading read(Path path, List<String> columns, List<Expression> conditions) {
        try (ParquetFile file = ParquetFile.open(path, options())) {
            Source.Reading groups = file.read(columns, conditions);
            return new Source.Reading() {
                @Override
                public @Nullable BatchStream next() {
                    BatchStream group = groups.next();
                    return group == null ? null : checked(group, new Origin(path));
                }

                @Override
                public void close() {
                    groups.close();
                }
            };
        }
    }

    @Override
    public boolean skipsRows() {
        return true;
    }

    /// What is set in the general options comes before Parquet's own.
    private ParquetReadOptions options() {
        ParquetReadOptions options = own == null ? ParquetReadOptions.defaults() : own;
        options = general.columns() == null ? options : options.withColumns(general.columns());
        return general.batchBytes() == ReadOptions.defaults().batchBytes()
                ? options
                : options.withBatchBytes(general.batchBytes());
    }

    /// Decoding checks everything but the ranges of values.
    private boolean checksRanges() {
        return general.validation() == Validation.STRICT;
    }

    private Table checked(Table table, Origin origin) {
        try (table) {
            if (checksRanges()) {
                table.validate(Validation.STRICT);
            }
            return table.retain();
        } catch (SagittaException e) {
            throw origin.blame(e);
        }
    }

    private BatchStream checked(BatchStream batches, Origin origin) {
        if (!checksRanges()) {
            return batches;
        }
        return new Relay(batches) {
            private long number;

            @Override
            protected @Nullable RecordBatch read() {
                RecordBatch batch = super.read();
                try (batch) {
                    if (batch == null) {
                        return null;
                    }
                    batch.validate(Validation.STRICT);
                    number++;
                    return batch.retain();
                } catch (SagittaException e) {
                    throw origin.blame(e.at("batch " + number));
                }
            }
        };
    }
}
