package dev.sagitta.type;

import dev.sagitta.core.TypeException;
import java.util.List;

/// A meaning given to another type. Extensions that Sagitta does not know pass through unchanged.
///
/// @param metadata the extension's parameters; bytes that are not UTF-8 are kept as [Metadata] describes
public record ExtensionType(String name, DataType storage, String metadata) implements DataType {
    public ExtensionType {
        if (storage instanceof ExtensionType) {
            throw new TypeException("the storage of extension " + name + " cannot be another extension");
        }
    }

    @Override
    public List<Field> children() {
        return storage.children();
    }

    @Override
    public String toString() {
        return name + "<" + storage + ">";
    }
}
