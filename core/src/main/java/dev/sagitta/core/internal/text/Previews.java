package dev.sagitta.core.internal.text;

import dev.sagitta.array.Column;
import dev.sagitta.array.Scalar;
import dev.sagitta.type.Field;
import dev.sagitta.type.Schema;
import java.util.stream.Collectors;

/// The `toString` of everything that holds users' data.
public final class Previews {
    private Previews() {}

    public static String of(Column column) {
        return column.type() + " " + column.toList();
    }

    public static String of(Scalar scalar) {
        return String.valueOf(scalar.value());
    }

    public static String of(Schema schema) {
        return schema.fields().stream().map(Field::toString).collect(Collectors.joining("\n"));
    }
}
