package dev.sagitta.cli;

import dev.sagitta.query.internal.formats.OpenFile;
import dev.sagitta.table.Table;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.function.Supplier;

final class TailCommand extends ReadingCommand {
    private final Supplier<String> file = parameter("FILE", "The input.");
    private final Supplier<List<String>> columns = columns();
    private final Supplier<Long> limit = count("-n", "--limit", 10, "At most this many rows.");

    TailCommand() {
        super("tail", "Print the last 10 rows, with long values cut.");
    }

    @Override
    int run(Console console) {
        return input(file.get(), console).withFile(reading(columns.get()), opened -> {
            Deque<Table> last = new ArrayDeque<>();
            try {
                collect(opened, last);
                try (RowPrinter printer = new RowPrinter(opened.schema(), false, console)) {
                    for (Table rows : last) {
                        rows.batches().forEach(batch -> printer.add(batch, batch.rowCount()));
                    }
                }
            } finally {
                last.forEach(Table::close);
            }
            return Commands.SUCCESS;
        });
    }

    /// Reads no earlier part than it must.
    private void collect(OpenFile input, Deque<Table> last) {
        long wanted = limit.get();
        for (int index = input.partCount() - 1; index >= 0 && wanted > 0; index--) {
            try (Table part = input.part(index)) {
                long count = Math.min(wanted, part.rowCount());
                last.addFirst(part.slice(part.rowCount() - count, count));
                wanted -= count;
            }
        }
    }
}
