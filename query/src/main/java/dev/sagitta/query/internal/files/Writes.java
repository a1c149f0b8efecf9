package dev.sagitta.query.internal.files;

import dev.sagitta.core.Allocator;
import dev.sagitta.core.ArgumentException;
import dev.sagitta.core.ExecutionContext;
import dev.sagitta.core.InputOutputException;
import dev.sagitta.core.internal.io.IoFailures;
import dev.sagitta.query.FolderOptions;
import dev.sagitta.query.QueryOptions;
import dev.sagitta.query.Written;
import dev.sagitta.query.internal.formats.Outputs;
import dev.sagitta.query.internal.run.Batch;
import dev.sagitta.query.internal.run.Budget;
import dev.sagitta.query.internal.run.Meter;
import dev.sagitta.table.BatchStream;
import dev.sagitta.table.BatchWriter;
import dev.sagitta.table.RecordBatch;
import dev.sagitta.table.WriteFormat;
import dev.sagitta.type.Metadata;
import dev.sagitta.type.Schema;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Supplier;

/// Runs a query into a file or a folder.
public final class Writes {
    private Writes() {}

    public static WriteFormat defaultsFor(Path file) {
        if (!Listing.name(file).contains(".")) {
            throw new ArgumentException(
                            "a file needs an ending such as .arrow, .parquet or .csv, and a folder needs FolderOptions")
                    .at(file.toString());
        }
        return Outputs.defaults(file);
    }

    public static Written toFile(Supplier<BatchStream> query, Schema schema, Path file, WriteFormat how) {
        // It refuses what it can before the query starts.
        BatchWriter writer = Outputs.writer(file, schema, Metadata.EMPTY, how);
        LongAdder rows = new LongAdder();
        try (BatchStream stream = query.get()) {
            writer.write(BatchStream.generate(stream.schema(), () -> {
                        RecordBatch batch = stream.next();
                        rows.add(batch == null ? 0 : batch.rowCount());
                        return batch;
                    }))
                    .finish();
            return new Written(List.of(new Written.File(file, rows.sum(), Files.size(file))));
        } catch (IOException e) {
            throw IoFailures.reading(e).at(file.toString());
        } finally {
            writer.abort();
        }
    }

    public static Written toFolder(
            Supplier<BatchStream> query, Schema schema, Path folder, FolderOptions options, QueryOptions limits) {
        Destination destination = new Destination(folder, schema, options);
        Allocator allocator = ExecutionContext.current().allocator();
        // The query's own steps may take half.
        long memory =
                limits.memory().orElse((allocator.limit() - allocator.stats().usedBytes()) / 8);
        try {
            try (BatchStream stream = query.get();
                    Partitioner partitioner = new Partitioner(
                            destination, schema, options, new Budget(memory, limits.spillFolder(), new Meter()))) {
                partitioner.write(() -> {
                    try (RecordBatch batch = stream.next()) {
                        return batch == null ? null : Batch.of(scratch -> scratch.pin(batch));
                    }
                });
            }
            return destination.commit();
        } catch (RuntimeException | Error e) {
            try {
                destination.rollBack();
            } catch (RuntimeException also) {
                e.addSuppressed(also);
            }
            if (e instanceof InputOutputException) {
                // An interrupt shows as a closed file.
                Partitioner.checkCancelled();
            }
            throw e;
        }
    }
}
