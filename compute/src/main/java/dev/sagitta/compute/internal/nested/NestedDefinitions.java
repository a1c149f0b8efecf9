package dev.sagitta.compute.internal.nested;

import dev.sagitta.compute.internal.function.Definition;
import java.util.List;

/// The functions that reach into lists, structs and maps.
public final class NestedDefinitions {
    private NestedDefinitions() {}

    public static List<Definition> all() {
        return List.of();
    }
}
