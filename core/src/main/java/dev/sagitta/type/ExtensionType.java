package dev.sagitta.type;

import dev.sagitta.core.TypeException;
import java.util.List;
import java.util.Optional;

/// A meaning given to another type. Extensions that Sagitta does not know pass through unchanged.
///
/// @param metadata the extension's parameters; bytes that are not UTF-8 are kept as [Metadata] describes
public record ExtensionType(String name, DataType storage, String metadata) implements DataType {
    public ExtensionType {
        if (storage instanceof ExtensionType) {
            throw new TypeException("the storage of extension " + name + " cannot be another extension");
        }
    }

    /// What this type means, if it is one of Arrow's canonical extensions. Otherwise an error says why it is not.
    public CanonicalExtension canonical() {
        CanonicalExtension meaning;
        try {
            meaning = CanonicalTypes.read(this);
        } catch (TypeException e) {
            throw e.at(toString());
        }
        if (meaning == null) {
            throw new TypeException(name + " is not a canonical extension that Sagitta knows");
        }
        return meaning;
    }

    /// As [#canonical], but empty for another name, or for storage or metadata that does not suit the name.
    public Optional<CanonicalExtension> findCanonical() {
        try {
            return Optional.ofNullable(CanonicalTypes.read(this));
        } catch (TypeException _) {
            return Optional.empty();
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
