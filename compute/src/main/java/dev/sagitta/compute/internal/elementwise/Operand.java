package dev.sagitta.compute.internal.elementwise;

import dev.sagitta.array.Array;
import dev.sagitta.array.Column;
import dev.sagitta.array.Datum;
import dev.sagitta.array.Scalar;
import dev.sagitta.compute.internal.select.Decoding;
import dev.sagitta.core.internal.data.Chunks;
import dev.sagitta.core.internal.data.Gather;
import dev.sagitta.core.internal.data.Handles;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.type.DataType;
import dev.sagitta.type.NullType;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// One argument of a call: a column, or a constant as a column of one row.
record Operand(Chunks chunks, boolean constant) {

    /// Pins the arguments, and gives types to Java values and to columns of the null type.
    static List<Operand> of(ElementFunction function, List<@Nullable Object> arguments, Scope scope) {
        DataType beside = function.typeOfNulls();
        for (Object argument : arguments.reversed()) {
            if (argument instanceof Datum datum && !(Decoding.valueType(datum.type()) instanceof NullType)) {
                beside = Decoding.valueType(datum.type());
            }
        }
        List<Operand> operands = new ArrayList<>(arguments.size());
        for (Object argument : arguments) {
            operands.add(
                    switch (argument) {
                        case null -> constant(Array.nulls(beside, 1), scope);
                        case Datum datum
                        when Decoding.valueType(datum.type()) instanceof NullType ->
                            datum instanceof Column column
                                    ? new Operand(Chunks.of(Gather.nulls(beside, column.length(), scope)), false)
                                    : constant(Array.nulls(beside, 1), scope);
                        case Column column -> new Operand(Handles.pin(column, scope), false);
                        case Scalar scalar -> constant(scalar.toArray(), scope);
                        default -> constant(Literals.toArray(argument, function.literalType(argument, beside)), scope);
                    });
        }
        return operands;
    }

    ElementFunction.Argument argument() {
        return new ElementFunction.Argument(Decoding.valueType(chunks.type()), constant);
    }

    private static Operand constant(Array one, Scope scope) {
        try (one) {
            return new Operand(Chunks.of(Decoding.decode(scope.pin(one), scope)), true);
        }
    }
}
