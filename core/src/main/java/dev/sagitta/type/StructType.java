package dev.sagitta.type;

import java.util.List;
import java.util.stream.Collectors;

/// Rows of named fields. Fields go by position, and names may repeat.
public record StructType(List<Field> fields) implements DataType {
    public StructType {
        fields = List.copyOf(fields);
    }

    /// The position of the one field with this name.
    public int indexOf(String name) {
        return FieldNames.indexOf(fields, name, "field");
    }

    @Override
    public List<Field> children() {
        return fields;
    }

    @Override
    public String toString() {
        return fields.stream().map(Field::toString).collect(Collectors.joining(", ", "struct<", ">"));
    }
}
