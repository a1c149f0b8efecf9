package dev.sagitta.cli;

import dev.sagitta.query.internal.formats.OpenFile;
import dev.sagitta.table.BatchStream;
import dev.sagitta.table.RecordBatch;
import dev.sagitta.table.Table;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.function.Supplier;

final class TailCommand extends ReadingCommand {
    private final Supplier<String> file = parameter("FILE", "The input.");
    private final Supplier<List<String>> columns = columns();
    private final OutputFlags flags = OutputFlags.forPrinting(this);
    private final Supplier<Long> limit = count("-n", "--limit", 10, "At most this many rows.");

    TailCommand() {
        super("tail", "Print the last 10 rows, with long values cut.");
    }

    @Override
    int run(Console console) {
        Output output = flags.printing(console);
        return input(file.get(), console).withFile(reading(columns.get()), opened -> {
            Deque<Table> last = new ArrayDeque<>();
            try {
                collect(opened, last);
                List<RecordBatch> batches =
                        last.stream().flatMap(rows -> rows.batches().stream()).toList();
                if (output == null) {
                    try (RowPrinter printer = new RowPrinter(opened.schema(), false, console)) {
                        batches.forEach(printer::add);
                    }
                } else {
                    try (BatchStream rows = BatchStream.of(opened.schema(), batches)) {
                        output.write(
                                rows,
                                opened instanceof OpenFile.OfText own
                                        ? own.document().format()
                                        : null);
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
