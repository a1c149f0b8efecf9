package dev.sagitta.compute.internal.elementwise;

import dev.sagitta.type.DataType;
import dev.sagitta.type.Types;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// A function whose result in each row depends on that row alone, and is null where any argument is.
public interface ElementFunction {
    /// What a kernel may know of an argument beforehand.
    ///
    /// @param type never a dictionary, run-end or null type
    /// @param constant whether it is one value for all rows
    record Argument(DataType type, boolean constant) {}

    /// The kernel for these arguments, or a [TypeException] that says what the function takes.
    Kernel kernel(List<Argument> arguments);

    /// The type that a Java value takes if it fits, when the other argument has the type `beside`; null for its own.
    default @Nullable DataType literalType(Object literal, DataType beside) {
        return Literals.typeBeside(literal, beside);
    }

    /// The type that stands in when every argument has the null type.
    default DataType typeOfNulls() {
        return Types.int64();
    }
}
