package dev.sagitta.cli;

import dev.sagitta.ipc.ReadOptions;
import dev.sagitta.ipc.WriteOptions;
import dev.sagitta.query.internal.formats.TextBatches;
import dev.sagitta.table.BatchStream;
import java.util.List;
import java.util.function.Supplier;

final class ConvertCommand extends ReadingCommand {
    private final Supplier<String> from = parameter("IN", "The input.");
    private final Supplier<String> to = parameter(
            "OUT",
            "The output, which may be IN: .parquet, .arrow, .feather, .arrows, or .csv, .tsv, .jsonl or .json with or"
                    + " without .gz or .zst. For - it is an Arrow stream, unless --format is given.");
    private final Supplier<List<String>> columns = columns();
    private final OutputFlags flags = new OutputFlags(
            this,
            "The format of -, or of a name without an ending",
            "csv",
            "tsv",
            "jsonl",
            "json",
            "parquet",
            "arrow",
            "arrows");
    private final Supplier<String> compression = word(
            "--compression",
            "CODEC",
            "",
            "For Arrow none (the default), lz4 or zstd. For Parquet also snappy (the default) or gzip."
                    + " For text gzip or zstd.");

    ConvertCommand() {
        super("convert", "Write the input in another format or compression.");
    }

    @Override
    int run(Console console) {
        Output output = new Output(to.get(), flags, compression.get(), console);
        Input input = input(from.get(), console);
        Input.prepareToReadAll(input);
        // The reader of a pipe may be drawing on the same terminal.
        boolean piped = to.get().equals(Input.STANDARD) && !console.isOutAFile();
        ReadOptions reading =
                reading(columns.get()).withBatchBytes(WriteOptions.defaults().batchBytes());
        BatchStream source = piped ? input.stream(reading) : input.streamWithProgress(reading);
        try (BatchStream stream = input.isFile() ? new ReadAhead(source) : source) {
            output.write(stream, TextBatches.formatOf(stream));
        }
        return Commands.SUCCESS;
    }
}
