package dev.sagitta.cli;

import dev.sagitta.core.ArgumentException;
import dev.sagitta.core.internal.memory.Scope;
import dev.sagitta.query.internal.formats.OpenFile;
import dev.sagitta.table.RecordBatch;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;

final class LayoutCommand extends ReadingCommand {
    private final Supplier<String> file = parameter("FILE", "The input.");
    private final Supplier<List<String>> named = parameters("COLUMN", 0, "The columns to draw; by default all.");
    private final Supplier<List<String>> listed = columns();
    private final Supplier<Long> number =
            count("-b", "--batch", 0, "The batch or row group to draw, counted from 0; by default the first.");
    private final Supplier<Long> limit =
            count("-n", "--limit", 8, "At most this many elements of each buffer; by default 8.");

    LayoutCommand() {
        super("layout", "Draw the buffers of columns: validity, offsets, data and children.");
    }

    @Override
    int run(Console console) {
        List<String> columns =
                Stream.concat(named.get().stream(), listed.get().stream()).toList();

        console.print(input(file.get(), console).withFile(reading(columns), this::draw));
        return Commands.SUCCESS;
    }

    private List<String> draw(OpenFile input) {
        long batch = number.get();
        if (batch == 0 && input.partCount() == 0) {
            return List.of("there is no " + input.partName() + ", and so no buffers");
        }
        if (batch >= input.partCount()) {
            throw new ArgumentException("there is no " + input.partName() + " " + batch + " among " + input.partCount()
                    + ", counted from 0");
        }
        List<String> lines = new ArrayList<>(List.of(input.partName() + " " + batch + " of " + input.partCount()));
        for (int column = 0; column < input.schema().size(); column++) {
            try (Scope scope = Scope.open();
                    OpenFile alone = input.column(column);
                    RecordBatch values = alone.batch((int) batch)) {
                lines.add("");
                lines.addAll(LayoutDrawing.of(
                        values.schema().field(0), scope.pin(values).field(0), limit.get()));
            }
        }
        return lines;
    }
}
