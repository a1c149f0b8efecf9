package dev.sagitta.cli;

import dev.sagitta.core.ArgumentException;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.ipc.IpcFile;
import dev.sagitta.table.RecordBatch;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;

final class LayoutCommand extends Subcommand {
    private final Supplier<String> file = parameter("FILE", "The input.");
    private final Supplier<List<String>> named = parameters("COLUMN", 0, "The columns to draw; by default all.");
    private final Supplier<List<String>> listed = columns();
    private final Supplier<Long> number =
            count("-b", "--batch", 0, "The batch to draw, counted from 0; by default the first.");
    private final Supplier<Long> limit =
            count("-n", "--limit", 8, "At most this many elements of each buffer; by default 8.");

    LayoutCommand() {
        super("layout", "Draw the buffers of columns: validity, offsets, data and children.");
    }

    @Override
    int run(Console console) {
        List<String> columns =
                Stream.concat(named.get().stream(), listed.get().stream()).toList();

        console.print(new Input(file.get(), console).withFile(reading(columns), this::draw));
        return Commands.SUCCESS;
    }

    private List<String> draw(IpcFile input) {
        long batch = number.get();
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
                        values.schema().field(0), scope.pin(values).field(0), limit.get()));
            }
        }
        return lines;
    }
}
