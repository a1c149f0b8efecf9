package dev.sagitta.array;

import dev.sagitta.type.DataType;

/// What compute functions take and give: one value, or a column of them.
public sealed interface Datum extends AutoCloseable permits Column, Scalar {
    DataType type();

    /// Gives memory back now. Calling it is optional, and twice is harmless.
    @Override
    void close();
}
