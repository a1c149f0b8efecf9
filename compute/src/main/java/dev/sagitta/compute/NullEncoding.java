package dev.sagitta.compute;

/// What `dictionary_encode` makes of a null.
public enum NullEncoding {
    /// A null index.
    MASK,
    /// An index of a null entry.
    ENCODE
}
