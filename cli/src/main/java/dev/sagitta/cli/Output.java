package dev.sagitta.cli;

import dev.sagitta.Sagitta;
import dev.sagitta.core.ArgumentException;
import dev.sagitta.core.InputOutputException;
import dev.sagitta.core.internal.text.Escapes;
import dev.sagitta.ipc.IpcFormat;
import dev.sagitta.ipc.IpcWriter;
import dev.sagitta.ipc.WriteOptions;
import dev.sagitta.query.internal.formats.FileKind;
import dev.sagitta.query.internal.formats.Outputs;
import dev.sagitta.table.BatchStream;
import dev.sagitta.table.BatchWriter;
import dev.sagitta.table.WriteFormat;
import dev.sagitta.text.TextFormat;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.WritableByteChannel;
import java.nio.file.Path;
import java.util.Locale;
import java.util.SequencedMap;
import org.jspecify.annotations.Nullable;

/// A file in the format that its ending or `--format` calls for, or for the name `-` standard output.
final class Output {
    private static final String STREAM = ".arrows";

    private final String argument;
    private final OutputFlags flags;
    private final Console console;
    // The argument, or an ending that stands for its format.
    private final Path name;
    private final WriteFormat options;

    /// Refuses a hopeless output before any input is read. An empty codec is the format's default.
    Output(String argument, OutputFlags flags, String codec, Console console) {
        this.argument = argument;
        this.flags = flags;
        this.console = console;
        this.name = Path.of(name(flags.ending()));
        this.options = codec.isEmpty() ? Outputs.defaults(name) : compressed(codec);
        WriteFormat chosen = flags.applied(options, TextFormat.CSV);
        if (!isStandard()) {
            Outputs.fitted(Path.of(argument), chosen);
        } else if (isTerminal() && !(Outputs.kindOf(name).isText() && options.equals(Outputs.defaults(name)))) {
            throw new ArgumentException("standard output is a terminal; redirect it, or use cat to see the rows");
        }
    }

    /// @param input the format of the input, if that is text
    void write(BatchStream stream, @Nullable TextFormat input) {
        WriteFormat how = flags.applied(options, input);
        if (!isStandard()) {
            Sagitta.write(stream, Path.of(argument), how);
            return;
        }
        OutputStream out = isTerminal() ? new EscapedLines(console.out()) : console.out();
        try (BatchWriter writer = open(Channels.newChannel(out), stream, how)) {
            writer.write(stream).finish();
        } catch (InputOutputException e) {
            // An input's failure starts with its name.
            throw e.getMessage().startsWith("cannot write") ? e.at("standard output") : e;
        }
    }

    private BatchWriter open(WritableByteChannel channel, BatchStream stream, WriteFormat how) {
        if (how instanceof WriteOptions ipc) {
            IpcFormat form = name.toString().equals(STREAM) ? IpcFormat.STREAM : IpcFormat.FILE;
            return IpcWriter.open(channel, stream.schema(), form, ipc.withMetadata(stream.metadata()));
        }
        return how.open(channel, Outputs.withMetadata(stream.schema(), stream.metadata()));
    }

    private String name(@Nullable String ending) {
        if (ending == null) {
            return isStandard() ? STREAM : argument;
        }
        if (FileKind.of(argument) == null) {
            if (ending.equals(STREAM) && !isStandard()) {
                throw new ArgumentException("the name of an Arrow stream must end in " + STREAM).at(argument);
            }
            return ending;
        }
        if (!FileKind.unpacked(argument.toLowerCase(Locale.ROOT)).endsWith(ending)) {
            throw new ArgumentException("the name has the ending of another format; leave --format out, or change it")
                    .at(argument);
        }
        return argument;
    }

    private WriteFormat compressed(String codec) {
        SequencedMap<String, WriteFormat> known = Outputs.compressions(name);
        WriteFormat found = known.get(codec.toLowerCase(Locale.ROOT).replace("uncompressed", "none"));
        if (found == null) {
            String last = known.sequencedKeySet().removeLast();
            throw new ArgumentException("--compression is " + String.join(", ", known.keySet()) + " or " + last
                    + " for " + Outputs.kindOf(name) + ", not " + Escapes.quoted(codec));
        }
        return found;
    }

    private boolean isStandard() {
        return argument.equals(Input.STANDARD);
    }

    private boolean isTerminal() {
        return console.terminals().contains(Console.Terminal.OUT);
    }
}
