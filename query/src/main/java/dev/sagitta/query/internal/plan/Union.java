package dev.sagitta.query.internal.plan;

import dev.sagitta.compute.Expression;
import dev.sagitta.core.internal.loop.Tasks;
import dev.sagitta.query.internal.run.Batch;
import dev.sagitta.query.internal.run.Flows;
import dev.sagitta.query.internal.run.Meter;
import dev.sagitta.query.internal.run.Run;
import dev.sagitta.type.Schema;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;

/// The rows of each input in turn. All have its schema.
public record Union(List<Plan> inputs, Schema schema) implements Plan {
    /// Columns go by name, and are widened where that is safe. One that an input lacks is null there.
    public static Union of(List<Plan> given) {
        Unification all = new Unification();
        for (int index = 0; index < given.size(); index++) {
            all.add(given.get(index).schema(), "input " + (index + 1) + " of the union");
        }
        Schema schema = all.schema();
        return new Union(
                given.stream()
                        .flatMap(input -> input instanceof Union union ? union.inputs.stream() : Stream.of(input))
                        .map(input -> conformed(input, schema))
                        .toList(),
                schema);
    }

    @Override
    public String describe() {
        return "union";
    }

    @Override
    public Plan narrowed(Set<String> wanted, List<Expression> later) {
        Schema own = Names.keep(schema, wanted);
        return new Union(
                inputs.stream()
                        .map(input -> Project.exactly(input.narrowed(wanted, later), own))
                        .toList(),
                own);
    }

    @Override
    public Tasks<Batch> tasks(Run run, Meter meter) {
        return Flows.concat(inputs.stream()
                .map(input -> input.open(run))
                .<Supplier<Tasks<Batch>>>map(tasks -> () -> tasks)
                .toList());
    }

    private static Plan conformed(Plan input, Schema schema) {
        return input.schema().equals(schema)
                ? input
                : new Project(input, Unification.conforming(input.schema(), schema), schema);
    }
}
