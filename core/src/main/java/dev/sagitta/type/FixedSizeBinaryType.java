package dev.sagitta.type;

import dev.sagitta.core.TypeException;

/// Byte strings of one length.
public record FixedSizeBinaryType(int size) implements DataType {
    public FixedSizeBinaryType {
        if (size < 0) {
            throw new TypeException("the size of a fixed-size binary cannot be negative: " + size);
        }
    }

    @Override
    public String toString() {
        return "fixed_size_binary[" + size + "]";
    }
}
