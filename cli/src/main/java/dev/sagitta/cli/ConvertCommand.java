package dev.sagitta.cli;

import dev.sagitta.core.ArgumentException;
import dev.sagitta.core.internal.text.Escapes;
import dev.sagitta.ipc.Compression;
import dev.sagitta.ipc.ReadOptions;
import dev.sagitta.ipc.WriteOptions;
import dev.sagitta.table.BatchStream;
import java.util.Locale;
import java.util.function.Supplier;

final class ConvertCommand extends Subcommand {
    private final Supplier<String> from = parameter("IN", "The input.");
    private final Supplier<String> to =
            parameter("OUT", "The output, which may be IN: .arrow or .feather for a file, .arrows or - for a stream.");
    private final Supplier<String> compression =
            word("--compression", "CODEC", "none", "none (the default), lz4 or zstd.");

    ConvertCommand() {
        super("convert", "Write the input in another format or compression.");
    }

    @Override
    int run(Console console) {
        WriteOptions options = WriteOptions.defaults().withCompression(codec());
        Output output = new Output(to.get(), console);
        Input input = new Input(from.get(), console);
        Input.prepareToReadAll(input);
        // The reader of a pipe may be drawing on the same terminal.
        boolean piped = to.get().equals(Input.STANDARD) && !console.isOutAFile();
        ReadOptions reading = ReadOptions.defaults().withBatchBytes(options.batchBytes());
        BatchStream source = piped ? input.stream(reading) : input.streamWithProgress(reading);
        try (BatchStream stream = input.isFile() ? new ReadAhead(source) : source) {
            output.write(stream, options.withMetadata(stream.metadata()));
        }
        return Commands.SUCCESS;
    }

    private Compression codec() {
        return switch (compression.get().toLowerCase(Locale.ROOT)) {
            case "none", "uncompressed" -> Compression.NONE;
            case "lz4" -> Compression.LZ4;
            case "zstd" -> Compression.ZSTD;
            default ->
                throw new ArgumentException(
                        "--compression is none, lz4 or zstd, not " + Escapes.quoted(compression.get()));
        };
    }
}
