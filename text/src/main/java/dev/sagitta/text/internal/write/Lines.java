package dev.sagitta.text.internal.write;

import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Scope;

/// The lines of one file in one format.
interface Lines {
    /// What stands above the rows.
    Buffer head(Scope scope);

    /// The text of at least one row. Several threads call this at once.
    ///
    /// @param first whether they are the first of the file
    Buffer rows(ArrayData rows, boolean first, Scope scope);

    /// The rows to write now, of a batch that is the last so far. One whose text depends on what follows is held back.
    default ArrayData holdBack(ArrayData batch) {
        return batch;
    }

    /// The text of the row that was held back, if there is one.
    default String release(boolean mayBeLast) {
        return "";
    }

    /// What stands below the rows.
    String tail();

    /// Something to end with that no reader takes for the end of a file.
    String brokenTail();

    /// Tells the user what there is to know about the finished file.
    default void report() {}
}
