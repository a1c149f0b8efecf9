package dev.sagitta.cli;

import dev.sagitta.ipc.ReadOptions;
import dev.sagitta.ipc.WriteOptions;
import dev.sagitta.table.BatchStream;
import dev.sagitta.table.WriteFormat;
import java.util.function.Supplier;

final class ConvertCommand extends ReadingCommand {
    private final Supplier<String> from = parameter("IN", "The input.");
    private final Supplier<String> to = parameter(
            "OUT", "The output, which may be IN: .parquet, .arrow or .feather, or .arrows or - for a stream.");
    private final Supplier<String> compression = word(
            "--compression",
            "CODEC",
            "",
            "For Arrow none (the default), lz4 or zstd. For Parquet also snappy (the default) or gzip.");

    ConvertCommand() {
        super("convert", "Write the input in another format or compression.");
    }

    @Override
    int run(Console console) {
        Output output = new Output(to.get(), console);
        WriteFormat options = output.options(compression.get());
        Input input = input(from.get(), console);
        Input.prepareToReadAll(input);
        // The reader of a pipe may be drawing on the same terminal.
        boolean piped = to.get().equals(Input.STANDARD) && !console.isOutAFile();
        ReadOptions reading =
                ReadOptions.defaults().withBatchBytes(WriteOptions.defaults().batchBytes());
        BatchStream source = piped ? input.stream(reading) : input.streamWithProgress(reading);
        try (BatchStream stream = input.isFile() ? new ReadAhead(source) : source) {
            output.write(stream, options);
        }
        return Commands.SUCCESS;
    }
}
