package dev.sagitta.bench;

import dev.sagitta.Sagitta;
import dev.sagitta.array.Column;
import dev.sagitta.array.Scalar;
import dev.sagitta.compute.MinMax;
import dev.sagitta.core.SagittaException;
import dev.sagitta.table.Table;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;

/// Answers the requests of `sagitta_side.py`, one line each: warm a job up, time it, or save its result.
final class Requests {
    private static final int LEAST_RUNS = 3;
    private static final int MOST_RUNS = 200;
    // A loop is compiled whole only after some hundreds of calls, and the JIT is idle until then.
    private static final int LEAST_WARM_UP_RUNS = 100;
    private static final long QUIET_NANOS = 150_000_000;

    private Requests() {}

    /// A job builds its whole result, which is closed inside the timing.
    static void serve(Collection<String> names, Function<String, Supplier<Object>> jobs) throws Exception {
        IO.println(String.join("\t", names));
        for (String line = IO.readln(); line != null; line = IO.readln()) {
            String[] words = line.split("\t", -1);
            Supplier<Object> job = jobs.apply(words[1]);
            IO.println(
                    switch (words[0]) {
                        case "warm" -> warmUp(job, Double.parseDouble(words[2]));
                        case "time" -> medianMillis(job, Double.parseDouble(words[2]));
                        default -> saveOrExplain(job, Path.of(words[2]));
                    });
        }
    }

    /// As `peers.py` times: one run to warm up, then the median of as many as fit.
    static double medianMillis(Supplier<Object> job, double seconds) throws Exception {
        run(job);
        List<Long> times = new ArrayList<>();
        long deadline = System.nanoTime() + (long) (seconds * 1e9);
        while (times.size() < LEAST_RUNS || (times.size() < MOST_RUNS && System.nanoTime() < deadline)) {
            long start = System.nanoTime();
            run(job);
            times.add(System.nanoTime() - start);
        }
        Collections.sort(times);
        return (times.get(times.size() / 2) + times.get((times.size() - 1) / 2)) / 2e6;
    }

    /// Runs the job until the JIT has been idle for a while, and returns how often that was.
    static long warmUp(Supplier<Object> job, double mostSeconds) throws Exception {
        long runs = 0;
        long deadline = System.nanoTime() + (long) (mostSeconds * 1e9);
        for (long compiled = -1;
                (compiled != compilationMillis() || runs < LEAST_WARM_UP_RUNS) && System.nanoTime() < deadline; ) {
            compiled = compilationMillis();
            for (long end = System.nanoTime() + QUIET_NANOS; System.nanoTime() < end; runs++) {
                run(job);
            }
        }
        return runs;
    }

    private static long compilationMillis() {
        return ManagementFactory.getCompilationMXBean().getTotalCompilationTime();
    }

    private static void run(Supplier<Object> job) throws Exception {
        close(job.get());
    }

    private static void close(Object result) throws Exception {
        if (result instanceof AutoCloseable closeable) {
            closeable.close();
        }
    }

    private static String saveOrExplain(Supplier<Object> job, Path path) throws Exception {
        try {
            Object result = job.get();
            Path saved = save(result, path);
            close(result);
            return saved.toString();
        } catch (SagittaException e) {
            return "refused: " + e.getMessage();
        } catch (RuntimeException e) {
            return ("crashed: " + e + " at " + Arrays.toString(e.getStackTrace())).replace('\n', ' ');
        }
    }

    /// Returns the file that holds the result, which for a job that writes one is its own.
    private static Path save(Object result, Path path) {
        if (result instanceof Path written) {
            return written;
        }
        try (Table table = switch (result) {
            case Table own -> own.retain();
            case Column column -> Table.of("result", column);
            case MinMax(Scalar min, Scalar max) -> Table.of("min", min.toArray(), "max", max.toArray());
            default -> Table.of("result", ((Scalar) result).toArray());
        }) {
            Sagitta.write(table, path);
        }
        return path;
    }
}
