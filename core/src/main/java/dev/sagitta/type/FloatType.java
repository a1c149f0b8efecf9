package dev.sagitta.type;

import dev.sagitta.core.TypeException;

/// IEEE 754 numbers of 16, 32 or 64 bits.
public record FloatType(int bits) implements DataType {
    public FloatType {
        if (bits != 16 && bits != 32 && bits != 64) {
            throw new TypeException("a float has 16, 32 or 64 bits, not " + bits);
        }
    }

    @Override
    public String toString() {
        return "float" + bits;
    }
}
