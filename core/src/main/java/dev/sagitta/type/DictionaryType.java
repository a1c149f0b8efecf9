package dev.sagitta.type;

/// Values stored once in a dictionary, with an index into it for each row.
///
/// @param ordered whether the order of the dictionary's entries is the order of the values
public record DictionaryType(IntType indices, DataType values, boolean ordered) implements DataType {
    @Override
    public String toString() {
        return "dictionary<" + indices + ", " + values + (ordered ? ", ordered>" : ">");
    }
}
