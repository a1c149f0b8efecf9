package dev.sagitta.compute.internal.elementwise;

import dev.sagitta.array.Array;
import dev.sagitta.array.Column;
import dev.sagitta.array.Scalar;
import dev.sagitta.compute.internal.cast.Extensions;
import dev.sagitta.compute.internal.select.Decoding;
import dev.sagitta.core.internal.data.Chunks;
import dev.sagitta.core.internal.data.Gather;
import dev.sagitta.core.internal.data.Handles;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.table.RecordBatch;
import dev.sagitta.table.Table;
import dev.sagitta.type.DataType;
import dev.sagitta.type.NullType;
import dev.sagitta.type.Types;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// One argument of a call: a column, or a constant as a column of one row.
public record Operand(Chunks chunks, boolean constant) {

    /// Pins the arguments, and gives types to Java values and to columns of the null type.
    ///
    /// An argument is a [Datum], [Chunks], an operand, a Java value or null.
    public static List<Operand> of(ElementFunction function, List<@Nullable Object> arguments, Scope scope) {
        List<@Nullable Operand> typed = new ArrayList<>(arguments.size());
        List<@Nullable DataType> types = new ArrayList<>(arguments.size());
        for (Object argument : arguments) {
            Operand operand = pinned(argument, scope);
            if (operand != null && !function.keepsExtension(typed.size())) {
                operand = new Operand(Extensions.values(operand.chunks, scope), operand.constant);
            }
            DataType type = operand == null ? Types.nulls() : Decoding.valueType(operand.chunks.type());
            typed.add(operand);
            types.add(type instanceof NullType ? null : type);
        }
        List<Operand> operands = new ArrayList<>(arguments.size());
        for (int i = 0; i < arguments.size(); i++) {
            Operand operand = typed.get(i);
            operands.add(
                    operand != null && types.get(i) != null
                            ? operand
                            : given(function, function.typeBeside(i, types), operand, arguments.get(i), scope));
        }
        return operands;
    }

    public ElementFunction.Argument argument(ElementFunction function) {
        return new ElementFunction.Argument(
                function.takesEncoded() ? chunks.type() : Decoding.valueType(chunks.type()), constant);
    }

    private static @Nullable Operand pinned(@Nullable Object argument, Scope scope) {
        return switch (argument) {
            case Operand operand -> operand;
            case Chunks chunks -> new Operand(chunks, false);
            case Column column -> new Operand(Handles.pin(column, scope), false);
            case Table table -> new Operand(scope.pin(table), false);
            case RecordBatch batch -> new Operand(Chunks.of(scope.pin(batch)), false);
            case Scalar scalar -> constant(scalar.toArray(), scope);
            case null, default -> null;
        };
    }

    private static Operand given(
            ElementFunction function, DataType beside, @Nullable Operand nulls, @Nullable Object literal, Scope scope) {
        if (nulls != null) {
            return new Operand(Chunks.of(Gather.nulls(beside, nulls.chunks.length(), scope)), nulls.constant);
        }
        return constant(
                literal == null
                        ? Array.nulls(beside, 1)
                        : Literals.toConstant(literal, function.literalType(literal, beside)),
                scope);
    }

    private static Operand constant(Array one, Scope scope) {
        try (one) {
            return new Operand(Chunks.of(Decoding.decode(scope.pin(one), scope)), true);
        }
    }
}
