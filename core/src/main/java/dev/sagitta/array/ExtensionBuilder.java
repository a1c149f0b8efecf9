package dev.sagitta.array;

import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.type.ExtensionType;
import dev.sagitta.type.Field;

/// Builds an extension array through a builder of its storage.
final class ExtensionBuilder extends ArrayBuilder<Array> {
    private final ArrayBuilder<?> storage;

    ExtensionBuilder(ExtensionType type) {
        super(type);
        storage = addChild(Field.of("storage", type.storage()));
    }

    @Override
    void write(Object value) {
        storage.write(value);
        storage.length++;
    }

    @Override
    void writeNull() {
        storage.appendFiller();
    }

    @Override
    void writeEmpty() {
        storage.writeEmpty();
        storage.length++;
    }

    @Override
    void cut(long rows) {
        storage.truncate(rows);
    }

    @Override
    ArrayData finish(Scope scope) {
        return storage.finishAndReset(scope).withType(type);
    }
}
