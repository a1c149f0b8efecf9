package dev.sagitta.compute.internal.cast;

import dev.sagitta.core.internal.data.Bitmap;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.text.Text;
import dev.sagitta.core.internal.text.ValueFormat;

/// Runs a format over values.
interface FormatLoop {
    /// The class of the format, and the width of the offsets.
    record Spec(Class<? extends ValueFormat> kind, int width) {}

    /// Appends the valid rows from `from` up to `to`, and stores where each row ends, counting `before` earlier bytes.
    void run(ValueFormat format, Bitmap valid, long from, long to, Text out, long before, Buffer offsets);
}
