package dev.sagitta.array;

import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.core.internal.values.JavaValues;
import dev.sagitta.type.Types;

/// Builds booleans without boxing.
public final class BooleanBuilder extends ArrayBuilder<BooleanArray> {
    private final ClearedBits values = new ClearedBits();

    BooleanBuilder() {
        super(Types.bool());
    }

    public BooleanBuilder append(boolean value) {
        checkOpen();
        values.put(length, value);
        length++;
        return this;
    }

    public BooleanBuilder appendAll(boolean[] values) {
        allOrNothing(() -> {
            for (boolean value : values) {
                append(value);
            }
        });
        return this;
    }

    @Override
    void write(Object value) {
        if (!(value instanceof Boolean truth)) {
            throw JavaValues.wrongClass(value, type);
        }
        values.put(length, truth);
    }

    @Override
    void writeEmpty() {
        values.put(length, false);
    }

    @Override
    void cut(long rows) {
        values.truncate(rows);
    }

    @Override
    void prepare() {
        values.reserve(length);
        super.prepare();
    }

    @Override
    ArrayData finish(Scope scope) {
        Buffer bits = values.finish(length, scope);
        return ArrayData.of(type, length, super.finish(scope).validity(), bits);
    }

    @Override
    void discard() {
        super.discard();
        values.close();
    }
}
