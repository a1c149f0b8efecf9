package dev.sagitta.type;

/// Byte strings of any length.
public record BinaryType(BinaryKind kind) implements DataType {
    @Override
    public String toString() {
        return kind.describe("binary");
    }
}
