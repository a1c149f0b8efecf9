package dev.sagitta.compute.internal.time;

import dev.sagitta.compute.internal.elementwise.ElementFunction;
import dev.sagitta.compute.internal.elementwise.Kernel;
import dev.sagitta.compute.internal.function.Definition;
import dev.sagitta.compute.internal.function.Options;
import dev.sagitta.compute.internal.run.Failures;
import dev.sagitta.type.DataType;
import dev.sagitta.type.DateType;
import dev.sagitta.type.TimeType;
import dev.sagitta.type.TimeUnit;
import dev.sagitta.type.TimestampType;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;

/// The types that a function on time accepts.
enum Takes {
    DAYS("dates and timestamps"),
    CLOCKS("dates, times and timestamps"),
    TIMESTAMPS("timestamps"),
    INSTANTS("timestamps with a zone"),
    READINGS("timestamps without a zone");

    final String words;

    Takes(String words) {
        this.words = words;
    }

    /// A function whose arguments are all of these types.
    ElementFunction function(Function<List<ElementFunction.Argument>, Kernel> kernel) {
        return new ElementFunction() {
            @Override
            public Kernel kernel(List<Argument> arguments) {
                if (!arguments.stream().allMatch(argument -> accepts(argument.type()))) {
                    throw Failures.wrongTypes(Argument.types(arguments), words);
                }
                return kernel.apply(arguments);
            }

            @Override
            public DataType typeOfNulls() {
                return new TimestampType(TimeUnit.MICROSECOND, Takes.this == INSTANTS ? "UTC" : null);
            }
        };
    }

    /// A function of one argument, whose kernel depends on its type and the options.
    Definition define(String name, String summary, BiFunction<DataType, Options, Kernel> kernel) {
        return Definition.elementWith(
                        name,
                        summary,
                        options ->
                                function(given -> kernel.apply(given.getFirst().type(), options)))
                .takes(words);
    }

    private boolean accepts(DataType type) {
        if (type instanceof TimestampType timestamp) {
            return this != (timestamp.zone() == null ? INSTANTS : READINGS);
        }
        return type instanceof DateType ? this == DAYS || this == CLOCKS : type instanceof TimeType && this == CLOCKS;
    }
}
