package dev.sagitta.array;

import dev.sagitta.core.internal.values.JavaValues;
import dev.sagitta.type.Types;

final class NullBuilder extends ArrayBuilder<NullArray> {
    NullBuilder() {
        super(Types.nulls());
    }

    @Override
    void write(Object value) {
        throw JavaValues.wrongClass(value, type);
    }

    @Override
    void writeEmpty() {}

    @Override
    void writeNull() {}

    @Override
    void cut(long rows) {}
}
