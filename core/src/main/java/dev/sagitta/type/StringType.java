package dev.sagitta.type;

/// Text in UTF-8.
public record StringType(BinaryKind kind) implements DataType {
    @Override
    public String toString() {
        return kind.describe("string");
    }
}
