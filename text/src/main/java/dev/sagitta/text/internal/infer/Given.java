package dev.sagitta.text.internal.infer;

import dev.sagitta.compute.internal.cast.Extensions;
import dev.sagitta.compute.internal.select.Decoding;
import dev.sagitta.core.TypeException;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Gather;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.text.internal.values.Style;
import dev.sagitta.type.DataType;
import dev.sagitta.type.ExtensionType;
import dev.sagitta.type.Field;
import dev.sagitta.type.MapType;
import dev.sagitta.type.NullType;
import dev.sagitta.type.StructType;
import dev.sagitta.type.Types;
import dev.sagitta.type.UnionType;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;

/// Turns the types that a user gave into outlines, and what was read by those into the types.
public final class Given {
    private Given() {}

    public static Outline outline(DataType type, Style style) {
        DataType plain = Decoding.valueType(type);
        if (style.json()
                && plain instanceof ExtensionType json
                && json.name().equals(Types.json().name())) {
            return new Outline.Json(true);
        }
        DataType stored = Extensions.valueType(plain).storage();
        if (!isNested(type)) {
            return new Outline.Leaf(style.given(plain.equals(Types.uuid()) ? plain : stored), 0, 0);
        }
        if (stored instanceof UnionType) {
            throw new TypeException("text cannot be read as " + type + "; give " + Types.json() + " to keep the text");
        }
        return switch (stored) {
            case StructType(List<Field> fields) -> {
                SequencedMap<String, Outline> parts = new LinkedHashMap<>();
                fields.forEach(field -> parts.put(field.name(), outline(field.type(), style)));
                yield new Outline.Fields(parts, true);
            }
            case MapType map ->
                new Outline.Items(
                        outline(map.key().type(), style), outline(map.value().type(), style), true);
            default ->
                new Outline.Items(null, outline(stored.children().getFirst().type(), style), true);
        };
    }

    public static boolean isNested(DataType type) {
        DataType stored = Extensions.valueType(Decoding.valueType(type)).storage();
        return !stored.children().isEmpty() || stored instanceof StructType;
    }

    /// Adds the fields and nulls that a block had no values for. The result has just this type.
    public static ArrayData completed(ArrayData values, DataType type, Scope scope) {
        if (values.type().equals(type)) {
            return values;
        }
        if (values.type() instanceof NullType) {
            return Gather.nulls(type, values.length(), scope);
        }
        Map<String, ArrayData> own = new HashMap<>();
        for (int i = 0; i < values.children().size(); i++) {
            own.put(values.type().children().get(i).name(), values.child(i));
        }
        List<ArrayData> children = type.children().stream()
                .map(field -> {
                    ArrayData child = own.get(field.name());
                    return child == null
                            ? Gather.nulls(field.type(), values.length(), scope)
                            : completed(child, field.type(), scope);
                })
                .toList();
        return ArrayData.of(type, values.length(), values.validity(), values.buffers(), children);
    }
}
