package dev.sagitta.query.internal.plan;

import dev.sagitta.compute.Expression;
import dev.sagitta.core.ArgumentException;
import dev.sagitta.core.internal.loop.Task;
import dev.sagitta.core.internal.loop.Tasks;
import dev.sagitta.query.internal.run.Batch;
import dev.sagitta.query.internal.run.Flows;
import dev.sagitta.query.internal.run.Meter;
import dev.sagitta.query.internal.run.Run;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// Skips some rows, gives the next ones, and then stops its input.
public record Limit(Plan input, long skipped, long count) implements Stage {
    public static Limit of(Plan input, long skipped, long count) {
        if (skipped < 0 || count < 0) {
            throw new ArgumentException("a limit cannot be negative: " + Math.min(skipped, count));
        }
        return new Limit(skipped + count < 0 ? input : input.forFirst(skipped + count), skipped, count);
    }

    @Override
    public String describe() {
        return "limit " + count + (skipped == 0 ? "" : " after " + skipped);
    }

    @Override
    public Plan narrowed(Set<String> wanted, List<Expression> later) {
        return new Limit(input.narrowed(wanted, List.of()), skipped, count);
    }

    @Override
    public Tasks<Batch> tasks(Run run, Meter meter) {
        Task<Batch> batches = run.inOrder(input.open(run), false);
        return Flows.each(new Task<>() {
            private long toSkip = skipped;
            private long toGive = count;

            @Override
            public @Nullable Batch next() {
                try (Batch batch = toGive == 0 ? null : batches.next()) {
                    if (batch == null) {
                        batches.close();
                        return null;
                    }
                    long from = Math.min(toSkip, batch.length());
                    long length = Math.min(toGive, batch.length() - from);
                    toSkip -= from;
                    toGive -= length;
                    return Batch.holding(batch.rows().slice(from, length));
                }
            }
        });
    }
}
