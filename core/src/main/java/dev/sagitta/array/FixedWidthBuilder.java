package dev.sagitta.array;

import dev.sagitta.core.internal.data.Layout;
import dev.sagitta.core.internal.memory.GrowingBuffer;
import dev.sagitta.type.DataType;
import java.lang.foreign.MemorySegment;

/// Builds values that all take the same number of bytes.
public abstract sealed class FixedWidthBuilder<A extends Array> extends ArrayBuilder<A>
        permits IntegerBuilder, FloatBuilder, FixedBytesBuilder {
    final GrowingBuffer values = addBuffer();
    final int width;

    FixedWidthBuilder(DataType type) {
        super(type);
        width = Layout.of(type).width();
    }

    /// Appends values that are already laid out as this type stores them.
    final void appendStored(MemorySegment stored) {
        checkOpen();
        values.append(stored);
        length += stored.byteSize() / width;
    }

    @Override
    final void writeEmpty() {
        values.appendZeros(width);
    }

    @Override
    final void cut(long rows) {
        values.truncate(rows * width);
    }
}
