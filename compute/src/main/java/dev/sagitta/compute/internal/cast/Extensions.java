package dev.sagitta.compute.internal.cast;

import dev.sagitta.array.Column;
import dev.sagitta.array.Datum;
import dev.sagitta.array.Scalar;
import dev.sagitta.compute.internal.select.Decoding;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Chunks;
import dev.sagitta.core.internal.data.Handles;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.type.CanonicalExtension;
import dev.sagitta.type.DataType;
import dev.sagitta.type.ExtensionType;
import dev.sagitta.type.Types;
import org.jspecify.annotations.Nullable;

/// Lets `arrow.json` count as strings and `arrow.bool8` as booleans, so that no kernel needs to know them.
///
/// Other extensions stay as they are: their storage may order or add up in another way than their values.
public final class Extensions {
    private Extensions() {}

    /// The plain type that a column of such an extension counts as, encoded or not. Any other type stays.
    public static DataType valueType(DataType type) {
        if (!(Decoding.valueType(type) instanceof ExtensionType extension)) {
            return type;
        }
        return switch (extension.findCanonical().orElse(null)) {
            case CanonicalExtension.Json _ -> extension.storage();
            case CanonicalExtension.Bool8 _ -> Types.bool();
            case null, default -> type;
        };
    }

    /// The column in its [#valueType].
    public static Chunks values(Chunks column, Scope scope) {
        DataType type = valueType(column.type());
        return type.equals(column.type()) ? column : Casts.apply(column, type, true, scope);
    }

    /// One array in its [#valueType], and not encoded.
    public static ArrayData plain(ArrayData array, Scope scope) {
        return Decoding.decode(values(Chunks.of(array), scope).combine(scope), scope);
    }

    /// The same for whatever a call was given.
    public static @Nullable Object ofGiven(@Nullable Object given, Scope scope) {
        return switch (given) {
            case Chunks chunks -> values(chunks, scope);
            case Datum datum when valueType(datum.type()).equals(datum.type()) -> given;
            case Column column -> values(Handles.pin(column, scope), scope);
            case Scalar scalar -> Scalar.of(valueType(scalar.type()), scalar.value());
            case null, default -> given;
        };
    }
}
