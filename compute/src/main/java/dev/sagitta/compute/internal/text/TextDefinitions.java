package dev.sagitta.compute.internal.text;

import dev.sagitta.compute.internal.function.Definition;
import java.util.List;
import java.util.stream.Stream;

/// The functions on strings and binaries.
public final class TextDefinitions {
    private TextDefinitions() {}

    public static List<Definition> all() {
        return Stream.of(
                        Properties.all(),
                        Casing.all(),
                        List.of(Normalizing.definition(), Repeating.definition()),
                        Edges.all(),
                        Slices.all(),
                        Matching.all(),
                        Replacing.all(),
                        Extracting.all(),
                        Splitting.all(),
                        Joining.all())
                .flatMap(List::stream)
                .toList();
    }
}
