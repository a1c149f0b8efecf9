package dev.sagitta.compute.internal.text;

import dev.sagitta.compute.internal.function.Definition;
import java.util.List;

/// The functions on strings and binaries.
public final class TextDefinitions {
    private TextDefinitions() {}

    public static List<Definition> all() {
        return List.of();
    }
}
