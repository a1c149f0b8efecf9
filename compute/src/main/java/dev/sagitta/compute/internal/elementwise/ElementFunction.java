package dev.sagitta.compute.internal.elementwise;

import dev.sagitta.compute.internal.run.Bits;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Bitmap;
import dev.sagitta.type.DataType;
import dev.sagitta.type.Types;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/// A function whose result in each row depends on that row alone.
public interface ElementFunction {
    /// What a kernel may know of an argument beforehand.
    ///
    /// @param type no dictionary or run-end type, unless the function [#takesEncoded]
    /// @param constant whether it is one value for all rows
    record Argument(DataType type, boolean constant) {
        public static List<DataType> types(List<Argument> arguments) {
            return arguments.stream().map(Argument::type).toList();
        }
    }

    /// The kernel for these arguments, or a [TypeException] that says what the function takes.
    Kernel kernel(List<Argument> arguments);

    /// The type that the argument at `index` takes if it is all nulls, and is likened to if it is a Java value.
    ///
    /// @param types of all the arguments, with null for those two kinds
    default DataType typeBeside(int index, List<@Nullable DataType> types) {
        return types.stream().filter(Objects::nonNull).findFirst().orElseGet(this::typeOfNulls);
    }

    /// The type that a Java value takes if it fits, or null for its own.
    default @Nullable DataType literalType(Object literal, DataType beside) {
        return Literals.typeBeside(literal, beside);
    }

    /// The type that stands in when no argument has one.
    default DataType typeOfNulls() {
        return Types.int64();
    }

    /// Whether dictionary and run-end arrays reach the kernel as they are.
    default boolean takesEncoded() {
        return false;
    }

    /// Whether the argument at `index` keeps a type that would otherwise count as its values, as [Extensions] says.
    default boolean keepsExtension(int index) {
        return takesEncoded();
    }

    /// The rows in which the next argument matters, given those before it. In an expression it can fail only there.
    default Bitmap rowsThatUse(List<ArrayData> earlier, Bits bits) {
        return Bitmap.ALL_SET;
    }
}
