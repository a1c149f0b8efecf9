package dev.sagitta.cli;

import dev.sagitta.core.internal.text.Previews;
import dev.sagitta.ipc.IpcFile;
import dev.sagitta.table.Table;
import java.util.List;
import java.util.function.Supplier;

final class StatsCommand extends Subcommand {
    private final Supplier<String> file = parameter("FILE", "The input.");
    private final Supplier<List<String>> columns = columns();

    StatsCommand() {
        super("stats", "Print each column's nulls, distinct count, range, mean and histogram.");
    }

    @Override
    int run(Console console) {
        Input input = new Input(file.get(), console);
        Input.prepareToReadAll(input);
        return input.withFile(reading(columns.get()), opened -> {
            console.print(List.of(Previews.counted(opened.info().rowCount(), "row")));
            for (int index = 0; index < opened.schema().size(); index++) {
                // A distinct count needs a whole column, but never two at once.
                try (IpcFile one = opened.select(index);
                        Table table = one.toTable()) {
                    console.print(ColumnSummary.lines(table.schema().field(0), table.column(0)));
                }
            }
            return Commands.SUCCESS;
        });
    }
}
