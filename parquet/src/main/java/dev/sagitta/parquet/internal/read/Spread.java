package dev.sagitta.parquet.internal.read;

import dev.sagitta.core.internal.data.Bitmap;
import dev.sagitta.core.internal.memory.Buffer;

/// Moves values that stand together to the rows that are not null, and writes zeros to the others.
interface Spread {
    void run(Buffer dense, Bitmap valid, long rows, Buffer out);
}
