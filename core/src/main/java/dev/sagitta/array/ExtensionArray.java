package dev.sagitta.array;

import dev.sagitta.core.TypeException;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.core.internal.memory.Tenure;
import dev.sagitta.type.ExtensionType;
import org.jspecify.annotations.Nullable;

/// An array of an extension type. Its objects are those of its storage.
public final class ExtensionArray extends TypedArray<ExtensionArray, Object> {
    private final Array storage;

    ExtensionArray(ArrayData data, Tenure tenure) {
        super(data, tenure);
        storage = lend(data.withType(data.type().storage()));
    }

    /// An existing array under an extension type, without a copy.
    public static ExtensionArray of(ExtensionType type, Array storage) {
        if (!storage.type().matches(type.storage())) {
            throw new TypeException(type + " cannot be stored as " + storage.type());
        }
        try (Scope scope = Scope.open()) {
            return (ExtensionArray) own(scope.pin(storage).withType(type));
        }
    }

    @Override
    public ExtensionType type() {
        return (ExtensionType) super.type();
    }

    /// The same rows as the storage type, lent.
    public Array storage() {
        checkOpen();
        return storage;
    }

    @Override
    @Nullable
    Object read(ArrayData data, long row) {
        return storage.getObject(row);
    }
}
