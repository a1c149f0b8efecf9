package dev.sagitta.compute.internal.cast;

import dev.sagitta.compute.internal.elementwise.ElementFunction;
import dev.sagitta.compute.internal.elementwise.Kernel;
import dev.sagitta.compute.internal.function.Call;
import dev.sagitta.compute.internal.function.Definition;
import dev.sagitta.compute.internal.function.Options;
import dev.sagitta.core.internal.data.Chunks;
import dev.sagitta.type.DataType;
import dev.sagitta.type.Types;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// The function that changes a type.
public final class CastDefinitions {
    private CastDefinitions() {}

    public static List<Definition> all() {
        return List.of(Definition.elementWith(
                        "cast",
                        "Converts to another type, and refuses overflow and loss unless it is not `safe`.",
                        options -> new ToType(options.get("target_type", DataType.class), options.flag("safe")))
                .required("target_type", DataType.class)
                .option("safe", true)
                .withBody(CastDefinitions::wholeColumn));
    }

    /// Pieces would have to be joined again, which copies what a whole column can share.
    private static Chunks wholeColumn(Call call) {
        Options options = call.options();
        return Casts.apply(
                call.column(0), options.get("target_type", DataType.class), options.flag("safe"), call.scope());
    }

    private record ToType(DataType to, boolean safe) implements ElementFunction {
        @Override
        public Kernel kernel(List<Argument> arguments) {
            return Casts.kernel(arguments.getFirst().type(), to, safe);
        }

        @Override
        public DataType typeOfNulls() {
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
}
