package dev.sagitta.core.internal.io;

import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.type.Metadata;
import java.util.List;

/// Turns batches into the bytes of one format, which go to a [Sink].
public interface Encoder extends AutoCloseable {
    void start();

    /// `metadata` belongs to each of the batches.
    void write(List<ArrayData> batches, Metadata metadata);

    /// Writes the rows that were held back.
    default void flush() {}

    default long heldBytes() {
        return 0;
    }

    /// About what [#finish] would add after a [#flush].
    long footerBytes();

    void finish();

    /// Makes sure that what a reader has seen so far cannot pass for complete.
    default void breakOff() {}

    @Override
    void close();
}
