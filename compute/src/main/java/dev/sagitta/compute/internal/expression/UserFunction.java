package dev.sagitta.compute.internal.expression;

import dev.sagitta.array.Array;
import dev.sagitta.compute.internal.cast.Casts;
import dev.sagitta.compute.internal.choose.CommonType;
import dev.sagitta.compute.internal.elementwise.ElementFunction;
import dev.sagitta.compute.internal.elementwise.Kernel;
import dev.sagitta.compute.internal.elementwise.Work;
import dev.sagitta.compute.internal.function.Definition;
import dev.sagitta.compute.internal.run.Failures;
import dev.sagitta.core.ArgumentException;
import dev.sagitta.core.TypeException;
import dev.sagitta.core.internal.data.ArrayData;
import dev.sagitta.core.internal.data.Handles;
import dev.sagitta.type.DataType;
import dev.sagitta.type.ExtensionType;
import dev.sagitta.type.StringType;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// A user's function of whole arrays, as an element function.
public record UserFunction(List<DataType> parameters, DataType resultType, Function<List<Array>, ? extends Array> body)
        implements ElementFunction {

    public Definition definition(String name) {
        if (parameters.isEmpty()) {
            throw new ArgumentException("a function needs at least one argument").at(name);
        }
        String[] names = IntStream.rangeClosed(1, parameters.size())
                .mapToObj(i -> "argument" + i)
                .toArray(String[]::new);
        return Definition.element(name, "A user's function.", this).takes(accepted(), names);
    }

    @Override
    public Kernel kernel(List<Argument> arguments) {
        @Nullable Kernel[] conversions = new Kernel[parameters.size()];
        for (int i = 0; i < conversions.length; i++) {
            DataType given = arguments.get(i).type();
            DataType wanted = parameters.get(i);
            if (!given.matches(wanted)) {
                if (!(given instanceof StringType && wanted instanceof StringType)
                        && !wanted.equals(CommonType.find(wanted, given))) {
                    throw Failures.wrongTypes(Argument.types(arguments), accepted());
                }
                conversions[i] = Casts.kernel(given, wanted, true);
            }
        }
        return Kernel.building(resultType, this::apply).withOwnNulls().after(conversions);
    }

    @Override
    public DataType typeBeside(int index, List<@Nullable DataType> types) {
        return parameters.get(index);
    }

    @Override
    public boolean keepsExtension(int index) {
        return parameters.get(index) instanceof ExtensionType;
    }

    private String accepted() {
        return parameters.stream().map(DataType::toString).collect(Collectors.joining(" and "));
    }

    /// The arguments are real handles, so one that the user keeps is closed and not dangling.
    private ArrayData apply(Work work) {
        List<Array> arrays = IntStream.range(0, parameters.size())
                .mapToObj(i -> work.spread(i, work.scope()))
                .map(Handles::array)
                .toList();
        try (Array result = body.apply(arrays)) {
            if (result == null) {
                throw new TypeException("it gave null, not an array");
            }
            if (!result.type().matches(resultType) || result.length() != work.length()) {
                throw new TypeException("it gave " + result.length() + " rows of " + result.type() + ", not "
                        + work.length() + " of " + resultType);
            }
            return work.scope().pin(result);
        } finally {
            arrays.forEach(Array::close);
        }
    }
}
