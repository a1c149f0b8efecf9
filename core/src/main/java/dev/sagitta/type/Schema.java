package dev.sagitta.type;

import dev.sagitta.core.ArgumentException;
import dev.sagitta.core.internal.text.Previews;
import java.util.Arrays;
import java.util.List;

/// The columns of a table, batch or stream.
///
/// ```java
/// Schema schema = Schema.of(Field.notNull("id", Types.int64()), Field.of("name", Types.string()));
/// ```
public record Schema(List<Field> fields, Metadata metadata) {
    public Schema {
        fields = List.copyOf(fields);
    }

    public static Schema of(Field... fields) {
        return of(List.of(fields));
    }

    public static Schema of(List<Field> fields) {
        return new Schema(fields, Metadata.EMPTY);
    }

    public int size() {
        return fields.size();
    }

    public List<String> names() {
        return fields.stream().map(Field::name).toList();
    }

    public Field field(int index) {
        if (index < 0 || index >= fields.size()) {
            throw new ArgumentException("there is no column " + index + " among " + fields.size());
        }
        return fields.get(index);
    }

    public Field field(String name) {
        return fields.get(indexOf(name));
    }

    /// The position of the one column with this name.
    public int indexOf(String name) {
        return FieldNames.indexOf(fields, name, "column");
    }

    /// The columns at these positions, in this order.
    public Schema select(int... indices) {
        return new Schema(Arrays.stream(indices).mapToObj(this::field).toList(), metadata);
    }

    public Schema withMetadata(Metadata other) {
        return new Schema(fields, other);
    }

    /// The type of one row.
    public StructType toStruct() {
        return new StructType(fields);
    }

    /// Whether names, nullability and types agree, in the sense of [DataType#matches].
    public boolean matches(Schema other) {
        return toStruct().matches(other.toStruct());
    }

    @Override
    public String toString() {
        return Previews.of(this);
    }
}
