package dev.sagitta.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sagitta.Sagitta;
import dev.sagitta.array.Int32Array;
import dev.sagitta.array.Int64Array;
import dev.sagitta.array.StringArray;
import dev.sagitta.ipc.WriteOptions;
import dev.sagitta.table.Table;
import dev.sagitta.testing.Leaks;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.LongStream;
import org.junit.jupiter.api.io.TempDir;

/// Runs commands in this JVM, on files in a temporary folder, and checks that each gives all its memory back.
abstract class CommandTest {
    @TempDir
    Path folder;

    byte[] input = new byte[0];
    Set<Console.Terminal> terminals = Set.of();

    record Outcome(int status, byte[] bytes, String out, String err) {}

    static Table people() {
        return Table.of("name", StringArray.of("Ada", null, "北京"), "age", Int32Array.of(36, 85, null));
    }

    static Table numbers(long count) {
        return Table.of("n", Int64Array.of(LongStream.range(0, count).toArray()));
    }

    String path(String name) {
        return folder.resolve(name).toString();
    }

    String write(String name, Table table) {
        return write(name, table, Long.MAX_VALUE);
    }

    String write(String name, Table table, long batchRows) {
        Sagitta.write(table, folder.resolve(name), WriteOptions.defaults().withBatchRows(batchRows));
        return path(name);
    }

    /// Paths in the outcome are relative to the folder.
    Outcome run(String... arguments) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        Outcome outcome = runTo(out, arguments);
        return new Outcome(outcome.status, out.toByteArray(), text(out), outcome.err);
    }

    Outcome runTo(OutputStream out, String... arguments) {
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        Console console = new Console(
                new ByteArrayInputStream(input), out, new PrintStream(err, true, StandardCharsets.UTF_8), terminals);
        AtomicInteger status = new AtomicInteger();
        Leaks.assertNone(() -> status.set(Commands.execute(console, arguments)));
        return new Outcome(status.get(), new byte[0], "", text(err));
    }

    String output(String... arguments) {
        Outcome outcome = run(arguments);
        assertThat(outcome.err).isEmpty();
        assertThat(outcome.status).isZero();
        return outcome.out;
    }

    private String text(ByteArrayOutputStream bytes) {
        return bytes.toString(StandardCharsets.UTF_8).replace(folder + "/", "");
    }
}
