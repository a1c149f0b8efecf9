package dev.sagitta.type;

/// Values that are all null, and take no memory.
public record NullType() implements DataType {
    @Override
    public String toString() {
        return "null";
    }
}
