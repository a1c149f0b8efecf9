package dev.sagitta.compute.internal.text;

import dev.sagitta.compute.internal.elementwise.ElementFunction;
import dev.sagitta.compute.internal.elementwise.Kernel;
import dev.sagitta.compute.internal.function.Definition;
import dev.sagitta.compute.internal.function.Options;
import dev.sagitta.compute.internal.run.Failures;
import dev.sagitta.type.BinaryType;
import dev.sagitta.type.DataType;
import dev.sagitta.type.FixedSizeBinaryType;
import dev.sagitta.type.StringType;
import dev.sagitta.type.Types;
import java.util.List;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/// The types that a function on text takes, in any layout.
enum Accepted {
    STRINGS("strings"),
    BINARIES("binaries"),
    BOTH("strings or binaries");

    private final String words;

    Accepted(String words) {
        this.words = words;
    }

    boolean includes(DataType type) {
        return switch (type) {
            case StringType _ -> this != BINARIES;
            case BinaryType _, FixedSizeBinaryType _ -> this != STRINGS;
            default -> false;
        };
    }

    /// A function of one argument, whose kernel follows from its options and that argument's type.
    Definition define(String name, String summary, BiFunction<Options, DataType, Kernel> kernel) {
        return Definition.elementWith(name, summary, options -> new ElementFunction() {
                    @Override
                    public Kernel kernel(List<Argument> arguments) {
                        DataType type = arguments.getFirst().type();
                        if (!includes(type)) {
                            throw Failures.wrongTypes(List.of(type), words);
                        }
                        return kernel.apply(options, type);
                    }

                    @Override
                    public @Nullable DataType literalType(Object literal, DataType beside) {
                        return null;
                    }

                    @Override
                    public DataType typeOfNulls() {
                        return Accepted.this == BINARIES ? Types.binary() : Types.string();
                    }
                })
                .takes(words, "strings");
    }
}
