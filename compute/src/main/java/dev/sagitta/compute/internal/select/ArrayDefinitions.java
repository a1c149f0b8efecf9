package dev.sagitta.compute.internal.select;

import dev.sagitta.compute.internal.function.Definition;
import java.util.List;

/// The functions that pick, move or accumulate rows.
public final class ArrayDefinitions {
    private ArrayDefinitions() {}

    public static List<Definition> all() {
        return List.of(
                Definition.of(
                                Definition.Kind.COLUMN,
                                "filter",
                                "Filters.",
                                call -> Selecting.filter(call.column(0), call.column(1), call.scope()))
                        .takes("any type", "values", "mask"),
                Definition.of(
                                Definition.Kind.COLUMN,
                                "take",
                                "Takes.",
                                call -> Selecting.take(call.column(0), call.column(1), call.scope()))
                        .takes("any type", "values", "indices"));
    }
}
