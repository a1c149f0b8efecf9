package dev.sagitta.type;

/// A named place for values: a column, or a child of a nested type.
public record Field(String name, DataType type, boolean nullable, Metadata metadata) {

    /// A nullable field without metadata.
    public static Field of(String name, DataType type) {
        return new Field(name, type, true, Metadata.EMPTY);
    }

    /// A field that holds no nulls.
    public static Field notNull(String name, DataType type) {
        return new Field(name, type, false, Metadata.EMPTY);
    }

    public Field withName(String other) {
        return new Field(other, type, nullable, metadata);
    }

    public Field withType(DataType other) {
        return new Field(name, other, nullable, metadata);
    }

    public Field withNullable(boolean other) {
        return new Field(name, type, other, metadata);
    }

    public Field withMetadata(Metadata other) {
        return new Field(name, type, nullable, other);
    }

    String describeType() {
        return nullable ? type.toString() : type + " not null";
    }

    @Override
    public String toString() {
        return name + ": " + describeType();
    }
}
