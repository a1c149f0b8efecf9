package dev.sagitta.array;

import dev.sagitta.core.internal.data.Layout;
import dev.sagitta.core.internal.memory.GrowingBuffer;
import dev.sagitta.core.internal.values.JavaValues;
import dev.sagitta.type.DataType;

/// Builds strings and binaries that have offsets.
final class BytesBuilder<A extends Array> extends ArrayBuilder<A> {
    private final GrowingOffsets offsets;
    private final GrowingBuffer bytes;

    BytesBuilder(DataType type) {
        super(type);
        offsets = new GrowingOffsets(addBuffer(), Layout.of(type));
        bytes = addBuffer();
    }

    @Override
    void write(Object value) {
        byte[] encoded = JavaValues.toBytes(value, type);
        offsets.append(bytes.size() + encoded.length);
        bytes.append(encoded);
    }

    @Override
    void writeEmpty() {
        offsets.append(bytes.size());
    }

    @Override
    void cut(long rows) {
        bytes.truncate(offsets.end(rows));
        offsets.truncate(rows);
    }

    @Override
    void prepare() {
        offsets.start();
        super.prepare();
    }
}
