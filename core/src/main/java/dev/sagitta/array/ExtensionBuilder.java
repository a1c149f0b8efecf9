package dev.sagitta.array;

import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.type.CanonicalExtension;
import dev.sagitta.type.ExtensionType;
import dev.sagitta.type.Field;
import java.time.OffsetDateTime;
import java.time.ZonedDateTime;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/// Builds an extension array through a builder of its storage.
final class ExtensionBuilder extends ArrayBuilder<Array> {
    private final ArrayBuilder<?> storage;
    private final @Nullable CanonicalExtension meaning;

    ExtensionBuilder(ExtensionType type) {
        super(type);
        meaning = type.findCanonical().orElse(null);
        storage = addChild(Field.of("storage", type.storage()));
    }

    @Override
    void write(Object value) {
        storage.write(toStorage(value));
        storage.length++;
    }

    @Override
    void writeNull() {
        storage.appendFiller();
    }

    @Override
    boolean canHoldNull() {
        return storage.canHoldNull();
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

    private Object toStorage(Object value) {
        return switch (value) {
            case UUID uuid when meaning instanceof CanonicalExtension.Uuid -> UuidArray.toStorage(uuid);
            case Boolean truth when meaning instanceof CanonicalExtension.Bool8 -> truth ? 1 : 0;
            case Tensor tensor
            when meaning instanceof CanonicalExtension.FixedShapeTensor fixed -> TensorArray.toStorage(tensor, fixed);
            case Tensor tensor
            when meaning instanceof CanonicalExtension.VariableShapeTensor variable ->
                TensorArray.toStorage(tensor, variable);
            case OffsetDateTime time
            when meaning instanceof CanonicalExtension.TimestampWithOffset ->
                TimestampWithOffsetArray.toStorage(time, type);
            case ZonedDateTime time
            when meaning instanceof CanonicalExtension.TimestampWithOffset -> toStorage(time.toOffsetDateTime());
            default -> value;
        };
    }
}
