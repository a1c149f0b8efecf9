package dev.sagitta.cli;

import dev.sagitta.ipc.ReadOptions;
import dev.sagitta.table.BatchStream;
import dev.sagitta.table.RecordBatch;
import java.util.Iterator;
import java.util.List;
import java.util.function.Supplier;

/// Prints rows as a table.
final class PrintCommand extends ReadingCommand {
    // For a few rows, little of a large batch is read and checked.
    private static final long BYTES_PER_ROW = 1 << 10;
    private static final long MOST_ROWS = 1 << 14;

    private final Supplier<String> file = parameter("FILE", "The input.");
    private final Supplier<List<String>> columns = columns();
    private final Supplier<Long> limit;
    private final boolean whole;

    private PrintCommand(String name, String description, long rows, boolean whole) {
        super(name, description);
        this.limit = count("-n", "--limit", rows, "At most this many rows.");
        this.whole = whole;
    }

    static PrintCommand cat() {
        return new PrintCommand("cat", "Print every row, with whole values.", Long.MAX_VALUE, true);
    }

    static PrintCommand head() {
        return new PrintCommand("head", "Print the first 10 rows, with long values cut.", 10, false);
    }

    @Override
    int run(Console console) {
        Input input = input(file.get(), console);
        ReadOptions options =
                reading(columns.get()).withBatchBytes(Math.clamp(limit.get(), 1, MOST_ROWS) * BYTES_PER_ROW);
        try (BatchStream stream = console.isOutAFile() ? input.streamWithProgress(options) : input.stream(options);
                RowPrinter printer = new RowPrinter(stream.schema(), whole, console)) {
            boolean live = !input.isFile();
            Iterator<RecordBatch> batches = stream.iterator();
            for (long left = limit.get(); left > 0 && batches.hasNext(); ) {
                RecordBatch batch = batches.next();
                printer.add(batch, Math.min(left, batch.rowCount()));
                left -= batch.rowCount();
                if (live && batch.rowCount() > 0) {
                    printer.flush();
                }
            }
        }
        return Commands.SUCCESS;
    }
}
