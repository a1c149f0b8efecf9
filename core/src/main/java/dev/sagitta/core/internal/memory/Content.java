package dev.sagitta.core.internal.memory;

/// A value that refers to off-heap memory without owning it.
public interface Content {
    /// Makes `scope` hold every buffer in this value.
    void heldBy(Scope scope);
}
