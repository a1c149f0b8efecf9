package dev.sagitta.compute.internal.hash;

import dev.sagitta.compute.internal.function.Definition;
import java.util.List;

/// The functions that tell equal values from distinct ones.
public final class HashDefinitions {
    private HashDefinitions() {}

    public static List<Definition> all() {
        return List.of();
    }
}
