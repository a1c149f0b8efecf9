package dev.sagitta.array;

import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.memory.Buffer;
import dev.sagitta.core.internal.memory.Tenure;
import dev.sagitta.type.Types;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/// An array of `arrow.uuid`.
public final class UuidArray extends CanonicalArray<UuidArray, UUID> {
    UuidArray(ArrayData data, Tenure tenure) {
        super(data, tenure);
    }

    public static UuidArray of(@Nullable UUID... values) {
        return (UuidArray) from(Types.uuid(), Arrays.asList(values));
    }

    static byte[] toStorage(UUID value) {
        return ByteBuffer.allocate(2 * Long.BYTES)
                .putLong(value.getMostSignificantBits())
                .putLong(value.getLeastSignificantBits())
                .array();
    }

    @Override
    UUID read(ArrayData data, long row) {
        Buffer bytes = data.bytes(row);
        return new UUID(Long.reverseBytes(bytes.getLong(0)), Long.reverseBytes(bytes.getLong(1)));
    }
}
