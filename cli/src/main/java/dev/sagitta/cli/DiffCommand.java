package dev.sagitta.cli;

import dev.sagitta.core.ArgumentException;
import dev.sagitta.ipc.ReadOptions;
import dev.sagitta.table.BatchStream;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "diff", description = "Compare columns and rows, whatever the batches, format and metadata.")
final class DiffCommand implements Subcommand {
    @Parameters(index = "0", paramLabel = "A", description = "One input.")
    String first = "";

    @Parameters(index = "1", paramLabel = "B", description = "The other.")
    String second = "";

    @Option(
            names = {"-n", "--limit"},
            paramLabel = "ROWS",
            converter = Count.class,
            description = "Show at most this many rows that differ; by default 10.")
    long limit = 10;

    @Override
    public int run(Console console) {
        Input a = new Input(first, console);
        Input b = new Input(second, console);
        if (a.isStandard() && b.isStandard()) {
            throw new ArgumentException("only one of the two can be standard input");
        }
        Input.prepareToReadAll(a, b);
        List<String> differences;
        try (BatchStream left = a.streamWithProgress(ReadOptions.defaults());
                BatchStream right = b.stream(ReadOptions.defaults())) {
            differences = Comparison.of(a.name(), left, b.name(), right, limit);
        }
        console.print(differences);
        return differences.isEmpty() ? Commands.SUCCESS : Commands.BAD_DATA;
    }
}
