package dev.sagitta.compute;

/// Which items `map_lookup` gives when a map has a key more than once.
public enum Occurrence {
    FIRST,
    LAST,
    /// A list of them all.
    ALL
}
