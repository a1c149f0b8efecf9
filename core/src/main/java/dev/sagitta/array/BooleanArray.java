package dev.sagitta.array;

import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.memory.Tenure;
import dev.sagitta.type.Types;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/// An array of booleans, one bit each.
public final class BooleanArray extends TypedArray<BooleanArray, Boolean> {
    BooleanArray(ArrayData data, Tenure tenure) {
        super(data, tenure);
    }

    public static BooleanArray of(@Nullable Boolean... values) {
        return (BooleanArray) from(Types.bool(), Arrays.asList(values));
    }

    public static BooleanArray of(boolean[] values) {
        try (BooleanBuilder builder = builder()) {
            return builder.appendAll(values).build();
        }
    }

    public static BooleanBuilder builder() {
        return new BooleanBuilder();
    }

    /// The value of a row that is not null.
    public boolean get(long row) {
        return bitAt(row);
    }

    @Override
    Boolean read(ArrayData data, long row) {
        return get(row);
    }
}
