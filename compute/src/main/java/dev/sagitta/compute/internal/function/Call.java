package dev.sagitta.compute.internal.function;

import dev.sagitta.array.Array;
import dev.sagitta.array.Column;
import dev.sagitta.array.Scalar;
import dev.sagitta.compute.Option;
import dev.sagitta.compute.internal.cast.Extensions;
import dev.sagitta.compute.internal.elementwise.Literals;
import dev.sagitta.compute.internal.elementwise.Operand;
import dev.sagitta.core.ArgumentException;
import dev.sagitta.core.internal.data.Chunks;
import dev.sagitta.core.internal.data.Gather;
import dev.sagitta.core.internal.data.Handles;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.table.RecordBatch;
import dev.sagitta.table.Table;
import dev.sagitta.type.DataType;
import dev.sagitta.type.Types;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// The arguments and options of one call, and the scope that holds its inputs and its result.
public record Call(List<@Nullable Object> arguments, Options options, Scope scope) {

    /// Tells the arguments from the options that follow them, and refuses too few or too many.
    public static Call of(Definition function, List<@Nullable Object> given, Scope scope) {
        List<@Nullable Object> plain = new ArrayList<>(given.size());
        List<Option> named = new ArrayList<>();
        for (Object value : given) {
            if (value instanceof Option option) {
                named.add(option);
            } else {
                plain.add(value);
            }
        }
        int declared = function.arguments().size();
        int count = function.isVariadic() ? Math.max(declared, plain.size()) : declared;
        if (plain.size() < count || plain.size() > count + function.parameters().size()) {
            throw new ArgumentException("it is called as " + function.signature() + ", not with " + plain.size()
                    + (plain.size() == 1 ? " argument" : " arguments"));
        }
        int mask = function.arguments().indexOf("mask");
        if (mask >= 0) {
            plain.set(mask, Extensions.ofGiven(plain.get(mask), scope));
        }
        Options options = new Options(function.parameters(), plain.subList(count, plain.size()), named, scope);
        return new Call(plain.subList(0, count), options, scope);
    }

    /// An argument as chunks. A table or a batch is a column of structs, and one value a column of one row.
    public Chunks column(int index) {
        return pin(arguments.get(index), null, scope);
    }

    public boolean isTable(int index) {
        return arguments.get(index) instanceof Table || arguments.get(index) instanceof RecordBatch;
    }

    /// Whether an argument is one value, and no column of one row.
    public boolean isConstant(int index) {
        return isOneValue(arguments.get(index));
    }

    public static boolean isOneValue(@Nullable Object value) {
        return switch (value) {
            case Chunks _, Column _, Collection<?> _, Table _, RecordBatch _ -> false;
            case null, default -> true;
        };
    }

    /// As [#column], where a Java value takes the type `beside` if it fits, and so does each one of a collection.
    public static Chunks pin(@Nullable Object value, @Nullable DataType beside, Scope scope) {
        return switch (value) {
            case Chunks chunks -> chunks;
            case Operand operand -> operand.chunks();
            case Column column -> Handles.pin(column, scope);
            case Table table -> scope.pin(table);
            case RecordBatch batch -> Chunks.of(scope.pin(batch));
            case Scalar scalar -> owned(scalar.toArray(), scope);
            case null -> Chunks.of(Gather.nulls(beside == null ? Types.nulls() : beside, 1, scope));
            case Collection<?> values -> owned(Literals.toArray(values, beside), scope);
            default -> owned(Literals.toArray(List.of(value), beside), scope);
        };
    }

    private static Chunks owned(Array array, Scope scope) {
        try (array) {
            return Chunks.of(scope.pin(array));
        }
    }
}
