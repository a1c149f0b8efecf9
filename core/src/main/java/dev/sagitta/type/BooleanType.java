package dev.sagitta.type;

/// True or false, one bit each.
public record BooleanType() implements DataType {
    @Override
    public String toString() {
        return "bool";
    }
}
