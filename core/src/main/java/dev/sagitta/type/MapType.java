package dev.sagitta.type;

import dev.sagitta.core.TypeException;
import java.util.List;

/// Lists of key and value pairs. Keys are never null, but may repeat.
///
/// @param entries a struct of the key, then the value
public record MapType(Field entries, boolean keysSorted) implements DataType {
    public MapType {
        if (!(entries.type() instanceof StructType pair) || pair.fields().size() != 2) {
            throw new TypeException("the entries of a map are a struct of key and value, not " + entries.type());
        }
        // Some writers mark these nullable, which the format forbids; validation checks the values themselves.
        entries = entries.withNullable(false)
                .withType(new StructType(List.of(
                        pair.fields().getFirst().withNullable(false),
                        pair.fields().getLast())));
    }

    public Field key() {
        return entries.type().children().getFirst();
    }

    public Field value() {
        return entries.type().children().getLast();
    }

    @Override
    public List<Field> children() {
        return List.of(entries);
    }

    @Override
    public String toString() {
        return "map<" + key().type() + ", " + value().describeType() + (keysSorted ? ", sorted>" : ">");
    }
}
