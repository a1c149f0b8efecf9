package dev.sagitta.cli;

import dev.sagitta.core.ArgumentException;
import dev.sagitta.core.internal.text.Escapes;
import dev.sagitta.ipc.Compression;
import dev.sagitta.ipc.ReadOptions;
import dev.sagitta.ipc.WriteOptions;
import dev.sagitta.table.BatchStream;
import java.util.Locale;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "convert", description = "Write the input in another format or compression.")
final class ConvertCommand implements Subcommand {
    @Parameters(index = "0", paramLabel = "IN", description = "The input.")
    String from = "";

    @Parameters(
            index = "1",
            paramLabel = "OUT",
            description = "The output: .arrow or .feather for a file, .arrows or - for a stream. It may be IN itself.")
    String to = "";

    @Option(names = "--compression", paramLabel = "CODEC", description = "none (the default), lz4 or zstd.")
    String compression = "none";

    @Override
    public int run(Console console) {
        WriteOptions options = WriteOptions.defaults().withCompression(codec());
        Output output = new Output(to, console);
        Input input = new Input(from, console);
        Input.prepareToReadAll(input);
        // The reader of a pipe may be drawing on the same terminal.
        boolean piped = to.equals(Input.STANDARD) && !console.isOutAFile();
        ReadOptions reading = ReadOptions.defaults();
        try (BatchStream stream = piped ? input.stream(reading) : input.streamWithProgress(reading)) {
            output.write(stream, options.withMetadata(stream.metadata()));
        }
        return Commands.SUCCESS;
    }

    private Compression codec() {
        return switch (compression.toLowerCase(Locale.ROOT)) {
            case "none", "uncompressed" -> Compression.NONE;
            case "lz4" -> Compression.LZ4;
            case "zstd" -> Compression.ZSTD;
            default ->
                throw new ArgumentException("--compression is none, lz4 or zstd, not " + Escapes.quoted(compression));
        };
    }
}
