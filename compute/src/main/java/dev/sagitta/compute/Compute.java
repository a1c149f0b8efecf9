package dev.sagitta.compute;

import dev.sagitta.array.Datum;
import dev.sagitta.compute.internal.Calls;
import dev.sagitta.compute.internal.function.Registry;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Functions on whole columns, on every core and with vector instructions.
///
/// ```java
/// Int32Array ages = Int32Array.of(22, 31, null, 25);
/// Int32Array older = Compute.filter(ages, Compute.greater(ages, 30));
/// double average = Compute.mean(ages).asDouble();
/// ```
///
/// The result has the shape of the first column: an array gives an array, and a chunked array gives one too. The other
/// argument may be either, a [Scalar] or a Java value. A row is null if either argument is null in it.
///
/// Overflow, integer division by zero and any conversion that would change a value throw a [ValueException] that names
/// the row. What lies under a null never does. Results do not depend on the number of threads or the vector width.
public final class Compute extends OrderFunctions {
    private Compute() {}

    /// Any function by its name in the function reference. Options follow the arguments, in order or as an [Option].
    ///
    /// ```java
    /// Datum rounded = Compute.call("round", prices, 2);
    /// ```
    public static Datum call(String name, @Nullable Object... arguments) {
        return Calls.call(name, arguments);
    }

    /// The built-in functions.
    public static List<FunctionInfo> functions() {
        return Registry.families().entrySet().stream()
                .flatMap(family ->
                        family.getValue().stream().map(function -> FunctionInfo.of(family.getKey(), function)))
                .toList();
    }
}
