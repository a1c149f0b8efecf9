package dev.sagitta.type;

import dev.sagitta.core.TypeException;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/// Values that each have the type of one of the fields.
///
/// @param typeIds for each field, the number from 0 to 127 that marks its rows
public record UnionType(Mode mode, List<Field> fields, List<Integer> typeIds) implements DataType {
    public enum Mode {
        /// Every child is as long as the union.
        SPARSE,
        /// Each child holds only its own values, found by an offset.
        DENSE
    }

    public UnionType {
        fields = List.copyOf(fields);
        typeIds = List.copyOf(typeIds);
        if (typeIds.size() != fields.size()
                || Set.copyOf(typeIds).size() != typeIds.size()
                || typeIds.stream().anyMatch(id -> id < 0 || id > Byte.MAX_VALUE)) {
            throw new TypeException("a union of " + fields.size()
                    + " fields needs as many different type ids from 0 to 127, not " + typeIds);
        }
    }

    /// A union whose type ids are the positions of its fields.
    public UnionType(Mode mode, List<Field> fields) {
        this(mode, fields, IntStream.range(0, fields.size()).boxed().toList());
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
        return IntStream.range(0, fields.size())
                .mapToObj(i -> fields.get(i) + (typeIds.get(i) == i ? "" : "=" + typeIds.get(i)))
                .collect(Collectors.joining(", ", mode.name().toLowerCase(Locale.ROOT) + "_union<", ">"));
    }
}
