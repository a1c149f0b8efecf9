package dev.sagitta.query.internal.plan;

import dev.sagitta.compute.Expression;
import dev.sagitta.core.internal.loop.Tasks;
import dev.sagitta.query.Join;
import dev.sagitta.query.internal.join.JoinSpec;
import dev.sagitta.query.internal.join.Joining;
import dev.sagitta.query.internal.run.Batch;
import dev.sagitta.query.internal.run.Flows;
import dev.sagitta.query.internal.run.Meter;
import dev.sagitta.query.internal.run.Run;
import dev.sagitta.type.Schema;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Pairs the rows of two inputs that have equal keys. The two have no name in common.
///
/// @param leftKeys of the same types as the right ones
/// @param schema some of the left columns, then some of the right ones
public record HashJoin(
        Join.Kind kind,
        Plan left,
        Plan right,
        List<Expression> leftKeys,
        List<Expression> rightKeys,
        @Nullable Expression condition,
        Schema schema)
        implements Plan {

    @Override
    public List<Plan> inputs() {
        return List.of(left, right);
    }

    @Override
    public String describe() {
        return kind.name().toLowerCase(Locale.ROOT) + " join on "
                + IntStream.range(0, leftKeys.size())
                        .mapToObj(i -> leftKeys.get(i) + " = " + rightKeys.get(i))
                        .collect(Collectors.joining(", "))
                + (condition == null ? "" : " where " + condition);
    }

    @Override
    public Plan narrowed(Set<String> wanted, List<Expression> later) {
        Set<String> needed = Names.with(
                wanted,
                Stream.of(leftKeys.stream(), rightKeys.stream(), Stream.ofNullable(condition))
                        .flatMap(Function.identity())
                        .toList());
        // A side that can be missing from a pair must keep its rows, or their partners would come out alone.
        return new HashJoin(
                kind,
                side(left, needed, kind.keepsRight() ? List.of() : later),
                side(right, needed, kind.keepsLeft() ? List.of() : later),
                leftKeys,
                rightKeys,
                condition,
                Names.keep(schema, wanted));
    }

    @Override
    public boolean holdsRows() {
        return true;
    }

    @Override
    public Tasks<Batch> tasks(Run run, Meter meter) {
        Schema both = Schema.of(Stream.concat(left.schema().fields().stream(), right.schema().fields().stream())
                .toList());
        JoinSpec.Test test = null;
        if (condition != null) {
            Schema read = Schema.of(Names.keep(both, condition.columns()).fields().stream()
                    .map(field -> field.withNullable(true))
                    .toList());
            test = new JoinSpec.Test(Formulas.prepare(List.of(condition), read, run), columns(read, both));
        }
        JoinSpec spec = new JoinSpec(
                kind,
                left.schema().toStruct(),
                right.schema().toStruct(),
                Formulas.prepare(leftKeys, left.schema(), run),
                Formulas.prepare(rightKeys, right.schema(), run),
                columns(schema, both),
                test);
        Tasks<Batch> lefts = Flows.sliced(left.open(run));
        Tasks<Batch> rights = Flows.sliced(right.open(run));
        return Flows.after(() -> run.own(new Joining(spec, run.budget(meter))).run(lefts, rights, run));
    }

    private static Plan side(Plan input, Set<String> needed, List<Expression> later) {
        Schema own = Names.keep(input.schema(), needed);
        Set<String> all = Set.copyOf(input.schema().names());
        List<Expression> conditions =
                later.stream().filter(each -> all.containsAll(each.columns())).toList();
        return Project.exactly(input.narrowed(Set.copyOf(own.names()), conditions), own);
    }

    private static JoinSpec.Columns columns(Schema some, Schema both) {
        return new JoinSpec.Columns(
                some.toStruct(),
                IntStream.of(Names.positions(some, both)).boxed().toList());
    }
}
