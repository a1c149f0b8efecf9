package dev.sagitta.cli;

import dev.sagitta.ipc.ReadOptions;
import dev.sagitta.table.BatchStream;
import dev.sagitta.table.RecordBatch;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/// Prints rows as a table.
abstract class PrintCommand implements Subcommand {
    private static final long FEW_ROWS = 10_000;
    private static final long FIRST_ROWS_BYTES = 1 << 18;
    private static final long ALL_ROWS_BYTES = 1 << 24;

    @Parameters(paramLabel = "FILE", description = "The input.")
    String file = "";

    @Option(
            names = {"-c", "--columns"},
            paramLabel = "NAME",
            split = ",\\s*",
            splitSynopsisLabel = ",",
            description = "Only these columns, in this order.")
    List<String> columns = new ArrayList<>();

    @Option(
            names = {"-n", "--limit"},
            paramLabel = "ROWS",
            converter = Count.class,
            description = "At most this many rows.")
    long limit;

    private final boolean whole;

    @Command(name = "cat", description = "Print every row, with whole values.")
    static final class Cat extends PrintCommand {
        Cat() {
            super(Long.MAX_VALUE, true);
        }
    }

    @Command(name = "head", description = "Print the first 10 rows, with long values cut.")
    static final class Head extends PrintCommand {
        Head() {
            super(10, false);
        }
    }

    private PrintCommand(long limit, boolean whole) {
        this.limit = limit;
        this.whole = whole;
    }

    @Override
    public int run(Console console) {
        Input input = new Input(file, console);
        ReadOptions options = columns.isEmpty()
                ? ReadOptions.defaults()
                : ReadOptions.defaults().withColumns(columns);
        options = options.withBatchBytes(limit <= FEW_ROWS ? FIRST_ROWS_BYTES : ALL_ROWS_BYTES);
        try (BatchStream stream = console.isOutAFile() ? input.streamWithProgress(options) : input.stream(options);
                RowPrinter printer = new RowPrinter(stream.schema(), whole, console)) {
            boolean live = !input.isFile();
            Iterator<RecordBatch> batches = stream.iterator();
            for (long left = limit; left > 0 && batches.hasNext(); ) {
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
