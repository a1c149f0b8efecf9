package dev.sagitta.cli;

import dev.sagitta.core.ArgumentException;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.ipc.IpcFile;
import dev.sagitta.ipc.ReadOptions;
import dev.sagitta.table.RecordBatch;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "layout", description = "Draw the buffers of columns: validity, offsets, data and children.")
final class LayoutCommand implements Subcommand {
    @Parameters(index = "0", paramLabel = "FILE", description = "The input.")
    String file = "";

    @Parameters(index = "1..*", paramLabel = "COLUMN", description = "The columns to draw; by default all.")
    List<String> named = new ArrayList<>();

    @Option(
            names = {"-c", "--columns"},
            paramLabel = "NAME",
            split = ",\\s*",
            splitSynopsisLabel = ",",
            description = "The same, as cat takes them.")
    List<String> listed = new ArrayList<>();

    @Option(
            names = {"-b", "--batch"},
            paramLabel = "NUMBER",
            converter = Count.class,
            description = "The batch to draw, counted from 0; by default the first.")
    long batch;

    @Option(
            names = {"-n", "--limit"},
            paramLabel = "COUNT",
            converter = Count.class,
            description = "At most this many elements of each buffer; by default 8.")
    long limit = 8;

    @Override
    public int run(Console console) {
        List<String> columns = Stream.concat(named.stream(), listed.stream()).toList();
        ReadOptions options = columns.isEmpty()
                ? ReadOptions.defaults()
                : ReadOptions.defaults().withColumns(columns);
        console.print(new Input(file, console).withFile(options, this::draw));
        return Commands.SUCCESS;
    }

    private List<String> draw(IpcFile input) {
        if (batch == 0 && input.batchCount() == 0) {
            return List.of("there are no batches, and so no buffers");
        }
        if (batch >= input.batchCount()) {
            throw new ArgumentException(
                    "there is no batch " + batch + " among " + input.batchCount() + ", counted from 0");
        }
        List<String> lines = new ArrayList<>(List.of("batch " + batch + " of " + input.batchCount()));
        for (int column = 0; column < input.schema().size(); column++) {
            try (Scope scope = Scope.open();
                    IpcFile alone = input.select(column);
                    RecordBatch values = alone.batch((int) batch)) {
                lines.add("");
                lines.addAll(LayoutDrawing.of(
                        values.schema().field(0), scope.pin(values).field(0), limit));
            }
        }
        return lines;
    }
}
