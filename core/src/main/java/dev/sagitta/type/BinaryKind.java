package dev.sagitta.type;

/// How values of varying length are found in their bytes.
public enum BinaryKind {
    /// By 32-bit offsets: at most 2 GiB in one array.
    PLAIN,
    /// By 64-bit offsets.
    LARGE,
    /// By 16-byte views that hold short values and point at long ones.
    VIEW;

    String describe(String base) {
        return switch (this) {
            case PLAIN -> base;
            case LARGE -> "large_" + base;
            case VIEW -> base + "_view";
        };
    }
}
