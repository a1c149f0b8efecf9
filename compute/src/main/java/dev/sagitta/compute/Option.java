package dev.sagitta.compute;

import org.jspecify.annotations.Nullable;

/// An option of a function, by the name that the function reference and pyarrow give it.
///
/// ```java
/// Compute.matchSubstring(names, "ada", Option.of("ignore_case", true));
/// Compute.call("round", prices, Option.of("ndigits", 2), Option.of("round_mode", "half_up"));
/// ```
public record Option(String name, @Nullable Object value) {

    /// A choice may be an enum constant or its name. Null leaves the default.
    public static Option of(String name, @Nullable Object value) {
        return new Option(name, value);
    }
}
