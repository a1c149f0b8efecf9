package dev.sagitta.compute.internal.sort;

import dev.sagitta.compute.internal.function.Definition;
import java.util.List;

/// The functions that put rows in order.
public final class SortDefinitions {
    private SortDefinitions() {}

    public static List<Definition> all() {
        return List.of();
    }
}
