package dev.sagitta.query.internal.plan;

import dev.sagitta.compute.Expression;
import dev.sagitta.compute.Source;
import dev.sagitta.core.internal.check.Schemas;
import dev.sagitta.core.internal.loop.Task;
import dev.sagitta.core.internal.loop.Tasks;
import dev.sagitta.query.internal.run.Batch;
import dev.sagitta.query.internal.run.Flows;
import dev.sagitta.query.internal.run.Meter;
import dev.sagitta.query.internal.run.Run;
import dev.sagitta.table.BatchStream;
import dev.sagitta.table.RecordBatch;
import dev.sagitta.type.Schema;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// Reads a source.
public record Scan(Source source, Schema schema, List<Expression> conditions) implements Plan {
    public static Scan of(Source source) {
        return new Scan(source, Names.requireDistinct(source.schema()), List.of());
    }

    @Override
    public List<Plan> inputs() {
        return List.of();
    }

    @Override
    public String describe() {
        return "scan " + source + ": " + (schema.size() == 0 ? "no columns" : String.join(", ", schema.names()))
                + (conditions.isEmpty() || !source.skipsRows() ? "" : "; wants " + Formulas.describe(conditions));
    }

    @Override
    public Plan narrowed(Set<String> wanted, List<Expression> later) {
        return new Scan(source, Names.keep(schema, wanted), later);
    }

    @Override
    public Tasks<Batch> tasks(Run run, Meter meter) {
        Source.Reading reading = source.read(schema.names(), conditions);
        run.own(reading::close);
        return new Tasks<>() {
            @Override
            public @Nullable Task<Batch> next() {
                BatchStream part = meter.time(reading::next);
                return part == null
                        ? null
                        : meter.timed(Flows.flatMap(Flows.closing(() -> read(part), part::close), Batch::slices));
            }

            @Override
            public boolean isReady() {
                return reading.isReady();
            }
        };
    }

    private @Nullable Batch read(BatchStream part) {
        try (RecordBatch batch = part.next()) {
            if (batch == null) {
                return null;
            }
            Schemas.requireMatch(schema, batch.schema(), "a batch of " + source);
            return Batch.of(scratch -> scratch.pin(batch));
        }
    }
}
