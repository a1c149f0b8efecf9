package dev.sagitta.compute.internal.compare;

import dev.sagitta.compute.internal.function.Definition;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/// Comparisons, boolean logic, tests for nulls, and choices between values.
public final class LogicDefinitions {
    private LogicDefinitions() {}

    public static List<Definition> all() {
        return Stream.concat(
                        Stream.of(Comparison.values())
                                .map(operation -> Definition.element(
                                                operation.name().toLowerCase(Locale.ROOT), "Compares.", operation)
                                        .takes("ordered types", "left", "right")),
                        Stream.of(Logic.values())
                                .map(operation -> operation == Logic.NOT
                                        ? Definition.element("invert", "Negates.", operation)
                                        : Definition.element(
                                                        operation.name().toLowerCase(Locale.ROOT), "Logic.", operation)
                                                .takes("booleans", "left", "right")))
                .toList();
    }
}
