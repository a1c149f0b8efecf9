package dev.sagitta.compute.internal.time;

import dev.sagitta.compute.internal.function.Definition;
import java.util.List;

/// The functions on dates, times and timestamps.
public final class TimeDefinitions {
    private TimeDefinitions() {}

    public static List<Definition> all() {
        return List.of();
    }
}
