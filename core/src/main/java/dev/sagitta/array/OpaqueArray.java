package dev.sagitta.array;

import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.memory.Tenure;
import dev.sagitta.type.CanonicalExtension;

/// An array of `arrow.opaque`: values of another system's type. Its objects are those of its storage.
public final class OpaqueArray extends CanonicalArray<OpaqueArray, Object> {
    private final CanonicalExtension.Opaque names;

    OpaqueArray(ArrayData data, Tenure tenure, CanonicalExtension.Opaque names) {
        super(data, tenure);
        this.names = names;
    }

    /// What the other system calls the type.
    public String typeName() {
        return names.typeName();
    }

    /// The name of the other system.
    public String vendorName() {
        return names.vendorName();
    }
}
