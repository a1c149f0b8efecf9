package dev.sagitta.text.internal.write;

import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.memory.Scope;
import java.util.List;

/// How a format tells values from each other, and from nulls.
interface Notation {
    enum Kind {
        /// Numbers and booleans. A null has no text.
        NUMBER,
        /// Dates and times. A null has no text.
        TIME,
        /// Any characters.
        TEXT,
        /// An object or array in JSON.
        NESTED
    }

    /// What stands between a date and a time.
    char beforeTime();

    /// The finished text of `values`, which are neither encoded nor a union, from their bare texts.
    List<Strand> finish(Kind kind, List<Strand> texts, ArrayData values, Scope scope);
}
