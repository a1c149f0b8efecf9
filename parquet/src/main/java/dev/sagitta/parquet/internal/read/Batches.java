package dev.sagitta.parquet.internal.read;

import dev.sagitta.compute.Expression;
import dev.sagitta.core.ExecutionContext;
import dev.sagitta.core.internal.loop.Pipeline;
import dev.sagitta.core.internal.loop.Task;
import dev.sagitta.core.internal.loop.Tasks;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.table.BatchStream;
import dev.sagitta.table.RecordBatch;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// The batches of some tasks as a stream, which closes them.
public final class Batches extends BatchStream {
    private final Task<RecordBatch> batches;
    private final Scope held = Scope.lasting();

    private Batches(FileReader file, Task<RecordBatch> batches) {
        super(file.schema());
        this.batches = batches;
        held.hold(file);
    }

    /// Every row group, of which a few are read at once.
    public static BatchStream of(FileReader file) {
        Tasks<RecordBatch> groups = Tasks.numbered(
                file.footer().groups().size(),
                group -> file.batches(group, List.of(), file.options().batchBytes()));
        return new Batches(
                file, new Pipeline<>(groups, ExecutionContext.current().threads() + 1, true, RecordBatch::close));
    }

    /// One row group, without some of the rows that fail the conditions.
    public static BatchStream of(FileReader file, int group, List<Expression> conditions) {
        return new Batches(file, file.batches(group, conditions, file.options().batchBytes()));
    }

    @Override
    protected @Nullable RecordBatch read() {
        return batches.next();
    }

    @Override
    protected void release() {
        try (held) {
            batches.close();
        }
    }
}
