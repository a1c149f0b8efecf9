package dev.sagitta.type;

import dev.sagitta.core.TypeException;

/// Integers of 8, 16, 32 or 64 bits.
public record IntType(int bits, boolean signed) implements DataType {
    public IntType {
        if (bits != 8 && bits != 16 && bits != 32 && bits != 64) {
            throw new TypeException("an integer has 8, 16, 32 or 64 bits, not " + bits);
        }
    }

    public long minValue() {
        return signed ? -1L << (bits - 1) : 0;
    }

    /// The greatest value that both this type and a Java `long` hold.
    public long maxValue() {
        return signed || bits == Long.SIZE ? ~(-1L << (bits - 1)) : ~(-1L << bits);
    }

    @Override
    public String toString() {
        return (signed ? "int" : "uint") + bits;
    }
}
