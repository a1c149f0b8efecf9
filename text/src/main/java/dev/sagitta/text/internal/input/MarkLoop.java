package dev.sagitta.text.internal.input;

import dev.sagitta.core.internal.memory.Buffer;

/// Fills [Marks] for a range of whole words.
interface MarkLoop {
    void mark(Buffer text, Marks marks, long from, long to);
}
