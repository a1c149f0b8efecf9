package dev.sagitta.array;

import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.memory.Tenure;
import dev.sagitta.type.Types;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/// An array of `arrow.bool8`: booleans of one byte each, in which anything but zero is true.
public final class Bool8Array extends CanonicalArray<Bool8Array, Boolean> {
    Bool8Array(ArrayData data, Tenure tenure) {
        super(data, tenure);
    }

    public static Bool8Array of(@Nullable Boolean... values) {
        return (Bool8Array) from(Types.bool8(), Arrays.asList(values));
    }

    @Override
    Boolean read(ArrayData data, long row) {
        return byteAt(row) != 0;
    }
}
