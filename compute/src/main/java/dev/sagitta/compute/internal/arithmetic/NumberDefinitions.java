package dev.sagitta.compute.internal.arithmetic;

import dev.sagitta.compute.internal.function.Definition;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/// The functions on numbers.
public final class NumberDefinitions {
    private NumberDefinitions() {}

    public static List<Definition> all() {
        return Stream.of(Arithmetic.values())
                .map(operation -> Definition.element(
                                operation.name().toLowerCase(Locale.ROOT), "Arithmetic.", operation)
                        .takes("numbers", "left", "right"))
                .toList();
    }
}
