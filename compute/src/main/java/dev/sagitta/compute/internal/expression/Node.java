package dev.sagitta.compute.internal.expression;

import dev.sagitta.compute.internal.elementwise.ElementFunction;
import dev.sagitta.compute.internal.elementwise.Kernel;
import dev.sagitta.compute.internal.function.Call;
import dev.sagitta.core.ArgumentException;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.type.DataType;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// A part of an expression whose types are settled.
sealed interface Node {
    DataType type();

    /// The positions of the inputs that it reads.
    BitSet inputs();

    /// A column: of the table, or one that had to be computed whole.
    record Input(int position, DataType type) implements Node {
        @Override
        public BitSet inputs() {
            BitSet own = new BitSet();
            own.set(position);
            return own;
        }

        @Override
        public String toString() {
            return "a column";
        }
    }

    record Constant(ArrayData value) implements Node {
        static Constant of(@Nullable Object literal, Scope scope) {
            if (!Call.isOneValue(literal)) {
                throw new ArgumentException(
                        "lit takes one value; write a column as col(\"name\"), and a list as Scalar.of(type, list)");
            }
            return new Constant(Call.pin(literal, null, scope).get(0));
        }

        @Override
        public DataType type() {
            return value.type();
        }

        @Override
        public BitSet inputs() {
            return new BitSet();
        }
    }

    /// A function of other parts.
    ///
    /// @param seesNulls whether it or a part of it decides its own nulls
    /// @param seesEncoding whether it or a part of it takes dictionaries as they are
    record Applied(
            String name,
            ElementFunction function,
            Kernel kernel,
            List<Node> arguments,
            BitSet inputs,
            boolean seesNulls,
            boolean seesEncoding)
            implements Node {

        static Applied of(String name, ElementFunction function, Kernel kernel, List<Node> arguments) {
            BitSet inputs = new BitSet();
            boolean seesNulls = kernel.hasOwnNulls();
            boolean seesEncoding = function.takesEncoded();
            for (Node argument : arguments) {
                inputs.or(argument.inputs());
                if (argument instanceof Applied part) {
                    seesNulls |= part.seesNulls;
                    seesEncoding |= part.seesEncoding;
                }
            }
            return new Applied(name, function, kernel, arguments, inputs, seesNulls, seesEncoding);
        }

        @Override
        public DataType type() {
            return kernel.resultType();
        }

        @Override
        public String toString() {
            return "a column";
        }
    }
}
