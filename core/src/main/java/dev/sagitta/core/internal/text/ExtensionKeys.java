package dev.sagitta.core.internal.text;

import dev.sagitta.type.DataType;
import dev.sagitta.type.DictionaryType;
import dev.sagitta.type.ExtensionType;
import dev.sagitta.type.Field;
import dev.sagitta.type.IntType;
import dev.sagitta.type.Metadata;

/// Extension types as IPC and the C interface store them: as keys in their field's metadata.
///
/// That makes a dictionary of extension values look like an extension over a dictionary. A canonical extension other
/// than the opaque one can only be the former. Any other is taken for the latter, unless a key of ours says
/// otherwise.
public final class ExtensionKeys {
    private static final String NAME = "ARROW:extension:name";
    private static final String PARAMETERS = "ARROW:extension:metadata";
    private static final String OF_VALUES = "sagitta:extension:of_dictionary_values";

    private ExtensionKeys() {}

    /// The metadata to store with a field.
    public static Metadata metadataOf(Field field) {
        Metadata metadata = field.metadata();
        DataType type = field.type();
        if (type instanceof DictionaryType encoded && encoded.values() instanceof ExtensionType extension) {
            metadata = isNeverOverDictionary(extension.name()) ? metadata : metadata.with(OF_VALUES, "true");
            type = extension;
        }
        return type instanceof ExtensionType extension
                ? metadata.with(NAME, extension.name()).with(PARAMETERS, extension.metadata())
                : metadata;
    }

    /// A stored field with its keys, if it has them, turned into its type.
    public static Field apply(Field stored) {
        Metadata metadata = stored.metadata();
        String name = metadata.get(NAME).orElse(null);
        if (name == null) {
            return stored;
        }
        String parameters = metadata.get(PARAMETERS).orElse("");
        DataType type = stored.type() instanceof DictionaryType(IntType indices, DataType values, boolean ordered)
                        && (isNeverOverDictionary(name)
                                || metadata.get(OF_VALUES).isPresent())
                ? new DictionaryType(indices, new ExtensionType(name, values, parameters), ordered)
                : new ExtensionType(name, stored.type(), parameters);
        return stored.withType(type)
                .withMetadata(metadata.without(NAME).without(PARAMETERS).without(OF_VALUES));
    }

    private static boolean isNeverOverDictionary(String name) {
        return name.startsWith("arrow.") && !name.equals("arrow.opaque");
    }
}
