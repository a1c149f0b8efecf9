package dev.sagitta.bench;

import dev.sagitta.Sagitta;
import dev.sagitta.array.ChunkedArray;
import dev.sagitta.compute.Compute;
import dev.sagitta.core.ExecutionContext;
import dev.sagitta.ipc.ReadOptions;
import dev.sagitta.table.RecordBatch;
import dev.sagitta.table.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;

/// Shows what a way of working costs in resident memory, on Linux. Each runs in a JVM of its own.
public final class Footprint {
    private static final long WORK_BYTES = 100_000_000_000L;

    private Footprint() {}

    /// Takes `forget`, `stream` or `map`, then the yardstick's `facts.arrow` or a file like it.
    public static void main(String[] args) throws Exception {
        Path file = Path.of(args[1]);
        switch (args[0]) {
            case "forget" -> forget(file);
            case "stream" -> stream(file);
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
