package dev.sagitta.query.internal.run;

import dev.sagitta.core.internal.loop.Task;
import dev.sagitta.core.internal.text.Previews;
import java.util.Locale;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// What one step did in one run.
public final class Meter {
    final LongAdder rows = new LongAdder();
    final LongAdder spilledBytes = new LongAdder();
    private final LongAdder nanos = new LongAdder();

    /// Counts the time of `work`, which must not wait for another step.
    public <T extends @Nullable Object> T time(Supplier<T> work) {
        long start = System.nanoTime();
        try {
            return work.get();
        } finally {
            nanos.add(System.nanoTime() - start);
        }
    }

    /// As [#time].
    public void run(Runnable work) {
        time(() -> {
            work.run();
            return null;
        });
    }

    /// A task whose time counts.
    public <T> Task<T> timed(Task<T> task) {
        return Flows.closing(() -> time(task::next), task::close);
    }

    @Override
    public String toString() {
        return Previews.counted(rows.sum(), "row")
                + String.format(Locale.ROOT, ", %,.1f ms", (double) nanos.sum() / 1e6)
                + (spilledBytes.sum() == 0 ? "" : ", " + Previews.counted(spilledBytes.sum(), "byte") + " spilled");
    }
}
