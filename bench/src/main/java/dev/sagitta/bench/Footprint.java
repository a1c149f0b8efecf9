package dev.sagitta.bench;

import dev.sagitta.Sagitta;
import dev.sagitta.array.ChunkedArray;
import dev.sagitta.compute.Compute;
import dev.sagitta.compute.Expression;
import dev.sagitta.compute.Expressions;
import dev.sagitta.core.Allocator;
import dev.sagitta.core.ExecutionContext;
import dev.sagitta.ipc.ReadOptions;
import dev.sagitta.query.Query;
import dev.sagitta.table.RecordBatch;
import dev.sagitta.table.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.function.UnaryOperator;

/// Shows what a way of working costs in resident memory, on Linux. Each runs in a JVM of its own.
public final class Footprint {
    private static final long WORK_BYTES = 100_000_000_000L;

    private static final long SPILL_LIMIT = 512_000_000;

    private Footprint() {}

    /// Takes `forget`, `stream`, `spill` or `map`, then the yardstick's `facts.arrow` or a file like it.
    public static void main(String[] args) throws Exception {
        Path file = Path.of(args[1]);
        switch (args[0]) {
            case "forget" -> forget(file);
            case "stream" -> stream(file);
            case "spill" -> spill(file);
            default -> map(file);
        }
    }

    private static void forget(Path file) throws IOException {
        ChunkedArray ids =
                Sagitta.read(file, ReadOptions.defaults().withColumns("id")).column(0);
        long made = 0;
        while (made < WORK_BYTES) {
            made += Compute.add(ids, 1).length() * Long.BYTES;
        }
        report("made " + made / 1_000_000_000 + " GB of results and closed none");
    }

    private static void stream(Path file) throws IOException {
        long rows = 0;
        for (long read = 0; read < WORK_BYTES; read += Files.size(file)) {
            for (RecordBatch batch : Sagitta.stream(file)) {
                rows += batch.rowCount();
            }
        }
        report("streamed 100 GB, " + rows + " rows, with for-each");
    }

    private static void spill(Path file) throws IOException {
        Allocator limited = Allocator.create(Allocator.Options.defaults().withLimit(SPILL_LIMIT));
        Map<String, UnaryOperator<Query>> steps = new LinkedHashMap<>();
        steps.put("sorted", rows -> rows.sort("noise"));
        steps.put(
                "grouped",
                rows -> rows.groupBy("id", "text")
                        .aggregate(rows.drop("id", "text").schema().names().stream()
                                .map(name -> Expressions.max(name).as(name))
                                .toArray(Expression[]::new)));
        for (var step : steps.entrySet()) {
            long start = System.nanoTime();
            long rows = ExecutionContext.current()
                    .withAllocator(limited)
                    .call(() -> rowsOf(step.getValue().apply(Sagitta.scan(file))));
            report(String.format(
                    Locale.ROOT,
                    "%s %.1f GB into %d rows in %.0f s, with at most %d MB allocated",
                    step.getKey(),
                    (double) Files.size(file) / 1e9,
                    rows,
                    (double) (System.nanoTime() - start) / 1e9,
                    limited.stats().peakBytes() / 1_000_000));
        }
    }

    private static long rowsOf(Query query) {
        long rows = 0;
        for (RecordBatch batch : query.stream()) {
            rows += batch.rowCount();
        }
        return rows;
    }

    private static void map(Path file) throws Exception {
        long before = megabytes("VmRSS");
        try (Table table = Sagitta.map(file, ReadOptions.trusted())) {
            IO.println("mapped " + table.rowCount() + " rows, trusted: resident " + before + " MB before, "
                    + megabytes("VmRSS") + " MB after");
        }
        if (Files.size(file) < Integer.MAX_VALUE) {
            IO.println(String.format(
                    Locale.ROOT,
                    "mapping takes %.3f ms, and copying the file into memory %.0f ms",
                    Requests.medianMillis(() -> Sagitta.map(file, ReadOptions.trusted()), 1),
                    Requests.medianMillis(() -> Sagitta.read(file, ReadOptions.trusted()), 1)));
        }
    }

    private static void report(String work) throws IOException {
        IO.println(work + ": peak resident " + megabytes("VmHWM") + " MB, collections asked for: "
                + ExecutionContext.current().allocator().stats().collections());
    }

    private static long megabytes(String name) throws IOException {
        String line = Files.readAllLines(Path.of("/proc/self/status")).stream()
                .filter(entry -> entry.startsWith(name))
                .findFirst()
                .orElseThrow();
        return Long.parseLong(line.replaceAll("\\D", "")) * 1024 / 1_000_000;
    }
}
