package dev.sagitta.compute.internal.cast;

import dev.sagitta.compute.internal.function.Definition;
import java.util.List;

/// The function that changes a type.
public final class CastDefinitions {
    private CastDefinitions() {}

    public static List<Definition> all() {
        return List.of();
    }
}
