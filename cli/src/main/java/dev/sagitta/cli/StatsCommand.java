package dev.sagitta.cli;

import dev.sagitta.core.internal.text.Previews;
import dev.sagitta.query.internal.formats.OpenFile;
import dev.sagitta.table.Table;
import java.util.List;
import java.util.function.Supplier;

final class StatsCommand extends ReadingCommand {
    private static final int MOST_PASSES = 4;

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
            int count = opened.schema().size();
            // A distinct count needs a whole column, but never two at once, unless that saves passes over text.
            int step = opened instanceof OpenFile.OfText ? Math.ceilDiv(count, MOST_PASSES) : 1;
            for (int from = 0; from < count; from += step) {
                try (Table table = read(opened, from, Math.min(from + step, count))) {
                    for (int index = 0; index < table.schema().size(); index++) {
                        console.print(ColumnSummary.lines(table.schema().field(index), table.column(index)));
                    }
                }
            }
            return Commands.SUCCESS;
        });
    }

    private static Table read(OpenFile opened, int from, int to) {
        if (opened instanceof OpenFile.OfText textual) {
            return textual.columns(opened.schema().names().subList(from, to));
        }
        try (OpenFile one = opened.column(from)) {
            return one.toTable();
        }
    }
}
