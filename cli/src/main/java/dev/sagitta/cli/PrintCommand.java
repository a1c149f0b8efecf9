package dev.sagitta.cli;

import dev.sagitta.ipc.ReadOptions;
import dev.sagitta.query.internal.formats.Relay;
import dev.sagitta.query.internal.formats.TextBatches;
import dev.sagitta.table.BatchStream;
import dev.sagitta.table.RecordBatch;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// Prints rows as a table, or as text in a format.
final class PrintCommand extends ReadingCommand {
    // For a few rows, little of a large batch is read and checked.
    private static final long BYTES_PER_ROW = 1 << 10;
    private static final long MOST_ROWS = 1 << 14;

    private final Supplier<String> file = parameter("FILE", "The input.");
    private final Supplier<List<String>> columns = columns();
    private final OutputFlags flags = OutputFlags.forPrinting(this);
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
        Output output = flags.printing(console);
        Input input = input(file.get(), console);
        ReadOptions options =
                reading(columns.get()).withBatchBytes(Math.clamp(limit.get(), 1, MOST_ROWS) * BYTES_PER_ROW);
        try (BatchStream stream = new Limited(
                console.isOutAFile() ? input.streamWithProgress(options) : input.stream(options), limit.get())) {
            if (output == null) {
                draw(stream, !input.isFile(), console);
            } else {
                output.write(stream, TextBatches.formatOf(stream));
            }
        }
        return Commands.SUCCESS;
    }

    private void draw(BatchStream stream, boolean live, Console console) {
        try (RowPrinter printer = new RowPrinter(stream.schema(), whole, console)) {
            for (RecordBatch batch : stream) {
                printer.add(batch);
                if (live && batch.rowCount() > 0) {
                    printer.flush();
                }
            }
        }
    }

    /// The first rows of a stream, of which no more is read.
    private static final class Limited extends Relay {
        private long left;

        Limited(BatchStream source, long rows) {
            super(source);
            this.left = rows;
        }

        @Override
        protected @Nullable RecordBatch read() {
            try (RecordBatch batch = left == 0 ? null : super.read()) {
                if (batch == null) {
                    return null;
                }
                long count = Math.min(left, batch.rowCount());
                left -= count;
                return batch.slice(0, count);
            }
        }
    }
}
