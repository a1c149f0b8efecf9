package dev.sagitta.type;

import dev.sagitta.core.TypeException;
import java.util.List;

/// Lists of one length.
public record FixedSizeListType(Field element, int size) implements DataType {
    public FixedSizeListType {
        if (size < 0) {
            throw new TypeException("the size of a fixed-size list cannot be negative: " + size);
        }
    }

    @Override
    public List<Field> children() {
        return List.of(element);
    }

    @Override
    public String toString() {
        return "fixed_size_list<" + element.describeType() + ">[" + size + "]";
    }
}
