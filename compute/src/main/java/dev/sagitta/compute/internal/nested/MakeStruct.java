package dev.sagitta.compute.internal.nested;

import dev.sagitta.compute.internal.elementwise.ElementFunction;
import dev.sagitta.compute.internal.elementwise.Kernel;
import dev.sagitta.core.ArgumentException;
import dev.sagitta.core.internal.data.Structs;
import dev.sagitta.type.DataType;
import dev.sagitta.type.Field;
import dev.sagitta.type.StructType;
import dev.sagitta.type.Types;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// Columns as the fields of a struct. Without names, the fields are called 0, 1 and so on.
record MakeStruct(List<String> names, List<Boolean> nullable) implements ElementFunction {

    @Override
    public Kernel kernel(List<Argument> arguments) {
        for (List<?> option : List.of(names, nullable)) {
            if (!option.isEmpty() && option.size() != arguments.size()) {
                throw new ArgumentException(
                        option + " does not have one entry for each of the " + arguments.size() + " fields");
            }
        }
        List<Field> fields = IntStream.range(0, arguments.size())
                .mapToObj(i -> Field.of(
                                names.isEmpty() ? String.valueOf(i) : names.get(i),
                                arguments.get(i).type())
                        .withNullable(nullable.isEmpty() || nullable.get(i)))
                .toList();
        StructType type = new StructType(fields);
        return Kernel.sharing(
                        type,
                        work -> Structs.of(
                                type,
                                IntStream.range(0, fields.size())
                                        .mapToObj(i -> work.spread(i, work.scope()))
                                        .toList()))
                .withOwnNulls();
    }

    @Override
    public DataType typeBeside(int index, List<@Nullable DataType> types) {
        return Types.nulls();
    }

    @Override
    public @Nullable DataType literalType(Object literal, DataType beside) {
        return null;
    }

    @Override
    public boolean takesEncoded() {
        return true;
    }
}
