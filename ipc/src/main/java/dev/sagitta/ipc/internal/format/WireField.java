package dev.sagitta.ipc.internal.format;

import dev.sagitta.core.TypeException;
import dev.sagitta.core.internal.check.Validator;
import dev.sagitta.core.internal.data.Layout;
import dev.sagitta.type.DataType;
import dev.sagitta.type.DictionaryType;
import dev.sagitta.type.ExtensionType;
import dev.sagitta.type.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/// A field with what only IPC needs: the id of its dictionary, and the field that the dictionary's values make.
public record WireField(
        Field field,
        Layout layout,
        List<WireField> children,
        long id,
        @Nullable WireField values) {
    public DataType type() {
        return field.type();
    }

    /// Visits each dictionary-encoded field here or below, those in a dictionary's values before their owner.
    public void forEachDictionary(Consumer<WireField> visitor) {
        for (WireField child : children) {
            child.forEachDictionary(visitor);
        }
        if (values != null) {
            values.forEachDictionary(visitor);
            visitor.accept(this);
        }
    }

    /// Gives ids from `ids` to the dictionaries, in the order in which the schema lists them.
    static WireField of(Field field, LongSupplier ids, int depth) {
        if (depth > Validator.MAX_DEPTH) {
            throw new TypeException("types are nested more than " + Validator.MAX_DEPTH + " deep");
        }
        Layout layout = Layout.of(field.type());
        if (field.type().storage() instanceof DictionaryType encoded) {
            if (encoded.values().storage() instanceof DictionaryType) {
                throw new TypeException("IPC cannot store a dictionary whose values are directly dictionary-encoded");
            }
            if (field.type() instanceof ExtensionType && encoded.values() instanceof ExtensionType) {
                throw new TypeException("IPC cannot store an extension over a dictionary of extension values");
            }
            long id = ids.getAsLong();
            return new WireField(field, layout, List.of(), id, of(field.withType(encoded.values()), ids, depth + 1));
        }
        List<WireField> children = new ArrayList<>();
        for (Field child : field.type().children()) {
            children.add(of(child, ids, depth + 1));
        }
        return new WireField(field, layout, children, 0, null);
    }
}
