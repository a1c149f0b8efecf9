package dev.sagitta.query.internal.plan;

import dev.sagitta.compute.Expression;
import dev.sagitta.core.internal.loop.Tasks;
import dev.sagitta.query.internal.run.Batch;
import dev.sagitta.query.internal.run.Meter;
import dev.sagitta.query.internal.run.Run;
import dev.sagitta.type.Schema;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/// One step of a query, with the steps that feed it. It is immutable, and its column names are distinct.
public interface Plan {
    Schema schema();

    List<Plan> inputs();

    /// One line for `explain`.
    String describe();

    /// A new plan that does no more than these columns need. It has them all, and perhaps others.
    ///
    /// @param conditions a later step drops the rows for which one of these is not true
    Plan narrowed(Set<String> wanted, List<Expression> conditions);

    /// Opens the sources, but reads nothing yet.
    Tasks<Batch> tasks(Run run, Meter meter);

    /// Whether it keeps rows, and so needs a share of the memory.
    default boolean holdsRows() {
        return false;
    }

    /// A plan whose first rows are those of this one, and which may have no others.
    default Plan forFirst(long rows) {
        return this;
    }

    default Tasks<Batch> open(Run run) {
        return run.step(this, meter -> tasks(run, meter));
    }

    /// The most steps that a row passes through, up to this one. Those that wait for their input need more stack,
    /// and count three times.
    default int depth() {
        int depth = 0;
        for (Set<Plan> level = Collections.singleton(this); !level.isEmpty(); ) {
            depth += level.stream().anyMatch(Plan::waitsForInput) ? 3 : 1;
            Set<Plan> below = Collections.newSetFromMap(new IdentityHashMap<>());
            level.forEach(step -> below.addAll(step.inputs()));
            level = below;
        }
        return depth;
    }

    private boolean waitsForInput() {
        return holdsRows() || this instanceof Top || this instanceof Limit || this instanceof Rebatch;
    }

    /// This step and all that feed it.
    default Stream<Plan> steps() {
        return Stream.concat(Stream.of(this), inputs().stream().flatMap(Plan::steps));
    }
}
