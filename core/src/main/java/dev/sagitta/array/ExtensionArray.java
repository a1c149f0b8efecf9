package dev.sagitta.array;

import dev.sagitta.core.TypeException;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.core.internal.memory.Tenure;
import dev.sagitta.type.CanonicalExtension;
import dev.sagitta.type.ExtensionType;
import org.jspecify.annotations.Nullable;

/// An array of an extension type. A canonical type has its [CanonicalArray]. For any other, and for a canonical
/// name with storage or metadata that does not suit it, the objects are those of the storage.
public sealed class ExtensionArray extends TypedArray<ExtensionArray, Object> permits CanonicalArray {
    private final Array storage;

    ExtensionArray(ArrayData data, Tenure tenure) {
        super(data, tenure);
        storage = lend(data.withType(data.type().storage()));
    }

    static Array wrap(ExtensionType type, ArrayData data, Tenure tenure) {
        return switch (type.findCanonical().orElse(null)) {
            case null -> new ExtensionArray(data, tenure);
            case CanonicalExtension.Uuid _ -> new UuidArray(data, tenure);
            case CanonicalExtension.Json _ -> new JsonArray(data, tenure);
            case CanonicalExtension.Bool8 _ -> new Bool8Array(data, tenure);
            case CanonicalExtension.Opaque names -> new OpaqueArray(data, tenure, names);
            case CanonicalExtension.FixedShapeTensor tensor -> new TensorArray(data, tenure, tensor);
            case CanonicalExtension.VariableShapeTensor tensor -> new TensorArray(data, tenure, tensor);
            case CanonicalExtension.TimestampWithOffset _ -> new TimestampWithOffsetArray(data, tenure);
        };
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
    public final ExtensionType type() {
        return (ExtensionType) super.type();
    }

    /// The same rows as the storage type, lent.
    public final Array storage() {
        checkOpen();
        return storage;
    }

    @Override
    public final boolean isNull(long row) {
        return isNullInside(row);
    }

    @Override
    @Nullable
    Object read(ArrayData data, long row) {
        return storage.getObject(row);
    }
}
