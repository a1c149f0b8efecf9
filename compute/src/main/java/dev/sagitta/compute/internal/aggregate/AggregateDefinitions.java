package dev.sagitta.compute.internal.aggregate;

import dev.sagitta.array.Scalar;
import dev.sagitta.compute.internal.function.Call;
import dev.sagitta.compute.internal.function.Definition;
import dev.sagitta.core.internal.data.Chunks;
import java.util.List;
import java.util.function.Function;

/// The functions that reduce a column.
public final class AggregateDefinitions {
    private AggregateDefinitions() {}

    public static List<Definition> all() {
        return List.of(of("sum", Sums::sum), of("mean", Sums::mean));
    }

    private static Definition of(String name, Function<Chunks, Scalar> reduce) {
        return Definition.of(
                Definition.Kind.AGGREGATE,
                name,
                "Reduces.",
                call -> Call.pin(reduce.apply(call.column(0)), null, call.scope()));
    }
}
