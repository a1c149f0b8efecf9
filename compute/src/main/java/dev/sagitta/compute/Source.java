package dev.sagitta.compute;

import dev.sagitta.table.BatchStream;
import dev.sagitta.type.Schema;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Rows that a query can read, of which it says beforehand what it needs. Files, folders and tables are sources.
public interface Source {
    Schema schema();

    /// Starts a reading. A query calls this each time it runs.
    ///
    /// @param columns the columns that each batch must have, in the schema's order; perhaps none
    /// @param conditions the query drops each row for which one of these is not true, so the source may skip it.
    ///     They may name other columns than those wanted. A condition that fails skips nothing.
    Reading read(List<String> columns, List<Expression> conditions);

    /// Whether a reading can use the conditions. It only decides whether a plan shows them.
    default boolean skipsRows() {
        return false;
    }

    /// One reading, as parts that can be read side by side. It is closed after all its parts.
    @FunctionalInterface
    interface Reading extends AutoCloseable {
        /// The next part in the order of the rows, or null at the end. The caller closes it.
        ///
        /// This is called on one thread at a time, so leave the work to the part. A few megabytes are best.
        @Nullable
        BatchStream next();

        /// False if [#next] may have to wait. It is then called only on the thread that runs the query.
        default boolean isReady() {
            return true;
        }

        @Override
        default void close() {}
    }
}
