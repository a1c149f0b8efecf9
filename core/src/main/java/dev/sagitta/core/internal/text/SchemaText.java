package dev.sagitta.core.internal.text;

import dev.sagitta.type.DataType;
import dev.sagitta.type.DictionaryType;
import dev.sagitta.type.ExtensionType;
import dev.sagitta.type.Field;
import dev.sagitta.type.Metadata;
import dev.sagitta.type.Schema;
import java.util.ArrayList;
import java.util.List;

/// A schema as one line for each column, with metadata indented below whatever carries it.
public final class SchemaText {
    private SchemaText() {}

    /// The values of metadata are cut to `greatestWidth`.
    public static String of(Schema schema, int greatestWidth) {
        List<String> lines = new ArrayList<>();
        for (Field field : schema.fields()) {
            lines.add(Escapes.visible(field.toString()));
            addMetadata(field, "", greatestWidth, lines);
        }
        if (!schema.metadata().isEmpty()) {
            lines.add("-- metadata --");
            lines.addAll(lines(schema.metadata(), "", greatestWidth));
        }
        return String.join("\n", lines);
    }

    /// One line for each pair, such as `unit = km`.
    public static List<String> lines(Metadata metadata, String prefix, int greatestWidth) {
        return metadata.entries().stream()
                .map(pair -> prefix + Escapes.cell(pair.getKey()) + " = "
                        + Widths.cut(Escapes.cell(pair.getValue()), greatestWidth))
                .toList();
    }

    private static void addMetadata(Field field, String path, int greatestWidth, List<String> lines) {
        Metadata metadata = field.type() instanceof ExtensionType extension
                        && !extension.metadata().isEmpty()
                ? field.metadata().with("ARROW:extension:metadata", extension.metadata())
                : field.metadata();
        lines.addAll(lines(metadata, path.isEmpty() ? "  " : "  " + path + ": ", greatestWidth));
        DataType type = field.type().storage() instanceof DictionaryType encoded ? encoded.values() : field.type();
        for (Field child : type.children()) {
            String name = Escapes.visible(child.name());
            addMetadata(child, path.isEmpty() ? name : path + "." + name, greatestWidth, lines);
        }
    }
}
