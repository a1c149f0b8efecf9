package dev.sagitta.query.internal.run;

import dev.sagitta.core.ExecutionContext;
import dev.sagitta.type.DataType;
import dev.sagitta.type.Schema;
import java.nio.file.Path;

/// How many bytes one step may keep in memory, and where the rest goes.
public record Budget(long bytes, Path folder, Meter meter) {
    /// For one of the parts of a step that all threads work on side by side.
    public Budget perThread() {
        return new Budget(bytes / (2L * ExecutionContext.current().threads()), folder, meter);
    }

    public SpillFile spillFile(DataType rows) {
        return new SpillFile(Schema.of(rows.children()), folder, meter);
    }
}
