package dev.sagitta.cli;

import dev.sagitta.core.ArgumentException;
import dev.sagitta.ipc.ReadOptions;
import dev.sagitta.table.BatchStream;
import java.util.List;
import java.util.function.Supplier;

final class DiffCommand extends ReadingCommand {
    private final Supplier<String> first = parameter("A", "One input.");
    private final Supplier<String> second = parameter("B", "The other.");
    private final Supplier<Long> limit =
            count("-n", "--limit", 10, "Show at most this many rows that differ; by default 10.");

    DiffCommand() {
        super("diff", "Compare columns and rows, whatever the batches, format and metadata.");
    }

    @Override
    int run(Console console) {
        Input a = input(first.get(), console);
        Input b = input(second.get(), console);
        if (a.isStandard() && b.isStandard()) {
            throw new ArgumentException("only one of the two can be standard input");
        }
        Input.prepareToReadAll(a, b);
        List<String> differences;
        try (BatchStream left = a.streamWithProgress(ReadOptions.defaults());
                BatchStream right = b.stream(ReadOptions.defaults())) {
            differences = Comparison.of(a.name(), left, b.name(), right, limit.get());
        }
        console.print(differences);
        return differences.isEmpty() ? Commands.SUCCESS : Commands.BAD_DATA;
    }
}
