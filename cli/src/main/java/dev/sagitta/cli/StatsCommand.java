package dev.sagitta.cli;

import dev.sagitta.core.internal.text.Previews;
import dev.sagitta.query.internal.formats.OpenFile;
import dev.sagitta.table.Table;
import java.util.List;
import java.util.function.Supplier;

final class StatsCommand extends ReadingCommand {
    private final Supplier<String> file = parameter("FILE", "The input.");
    private final Supplier<List<String>> columns = columns();

    StatsCommand() {
        super("stats", "Print each column's nulls, distinct count, range, mean and histogram.");
    }

    @Override
    int run(Console console) {
        Input input = input(file.get(), console);
        Input.prepareToReadAll(input);
        return input.withFile(reading(columns.get()), opened -> {
            console.print(List.of(Previews.counted(opened.rowCount(), "row")));
            for (int index = 0; index < opened.schema().size(); index++) {
                // A distinct count needs a whole column, but never two at once.
                try (OpenFile one = opened.column(index);
                        Table table = one.toTable()) {
                    console.print(ColumnSummary.lines(table.schema().field(0), table.column(0)));
                }
            }
            return Commands.SUCCESS;
        });
    }
}
